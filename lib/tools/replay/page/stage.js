/* The capture as a three.js scene, at any moment of any clip. */
/* global surfaceMaterial, setOpacity, Trail, Dots, Arrows, cameraOutline, countUpTo */
/* exported Stage */
"use strict";

/**
 * @typedef {object} Thing A body, a shape, a ghost or the camera.
 * @property {string} name
 * @property {string} role
 * @property {{name: string, colour: THREE.Color, opacity: number}} paint
 * @property {object} node Its glTF.
 * @property {THREE.Object3D} object
 * @property {Object<string, Channel>} channels By path, in the current clip.
 */

const CAMERA_PAINT = {name: "camera", colour: new THREE.Color(0xaab6c8), opacity: 1};
const FEWEST_INSTANCES = 16, FEWEST_ARROWS = 150;

/** Among more bodies than this, only the one that is followed and its ghost have their whole trails. */
const CROWD = 20;

function paintOf({name, pbrMetallicRoughness: {baseColorFactor}}) {
    const colour = new THREE.Color().fromArray(baseColorFactor).convertLinearToSRGB();
    return {name, colour, opacity: baseColorFactor[3]};
}

function rest({node, object}) {
    object.position.fromArray(node.translation);
    object.quaternion.fromArray(node.rotation || [0, 0, 0, 1]);
    object.scale.fromArray(node.scale || [1, 1, 1]);
    object.visible = object.scale.x !== 0;
    object.updateMatrix();
}

class Stage {
    /** @param {Capture} capture */
    constructor(capture) {
        const {nodes = [], materials = [], meshes = [], extras} = capture.gltf;
        this.capture = capture;
        this.scene = new THREE.Scene();
        this.layers = {};
        for (const name of ["level", "zones", "golden", "explored", "trails", "gravity"])
            this.scene.add(this.layers[name] = new THREE.Group());
        this.box = new THREE.Box3(...extras.stage.map(corner => new THREE.Vector3(...corner)));
        this.paints = materials.map(paintOf);
        const sample = nodes.find(node => node.extras && node.extras.gravsim === "body");
        this.unit = sample ? 2 * (sample.scale || [1])[0] : 1;
        this.models = meshes.map(mesh => this.readModel(mesh.primitives[0]));
        /** @type {Thing[]} by node */
        this.things = nodes.filter(node => node.extras).map(node => this.makeThing(node));
        this.bodies = this.things.filter(thing => thing.role === "body");
        this.ghosts = this.things.filter(thing => thing.role === "golden");
        this.camera = this.things.find(thing => thing.role === "camera");
        this.arrange();
        this.dots = new Dots(this.bodies.length, 7);
        this.scene.add(this.dots);
        this.pulls = new Arrows(this.bodies.length, 0xffffff, 0.13);
        this.field = new Arrows(capture.numbers(extras.field.points).length / 3, 0xcfe2ff, 0.13);
        this.layers.gravity.add(this.pulls, this.field);
        this.trails = new Map();
    }

    readModel({attributes, indices, material}) {
        const {numbers} = this.capture;
        const geometry = new THREE.BufferGeometry();
        const names = {POSITION: "position", NORMAL: "normal", COLOR_0: "color"};
        for (const [name, accessor] of Object.entries(attributes))
            geometry.setAttribute(names[name], new THREE.BufferAttribute(numbers(accessor), 3));
        geometry.setIndex(new THREE.BufferAttribute(numbers(indices), 1));
        const paint = this.paints[material], isBody = "COLOR_0" in attributes;
        const cell = isBody ? 0 : 10 ** Math.round(Math.log10(this.unit));
        return {geometry, paint, material: surfaceMaterial(paint, cell, isBody), still: []};
    }

    /** @returns {Thing} */
    makeThing(node) {
        const model = this.models[node.mesh];
        const object = model ? new THREE.Mesh(model.geometry, model.material)
            : new THREE.Group().add(cameraOutline(CAMERA_PAINT.colour));
        object.matrixAutoUpdate = false;
        const paint = model ? model.paint : CAMERA_PAINT;
        const thing = {name: node.name, role: node.extras.gravsim, paint, node, object, channels: {}};
        rest(thing);
        return thing;
    }

    /** All that is faint can be switched off as a zone. */
    layerOf({name, opacity}) {
        return this.layers[name === "golden" ? name : opacity < 0.4 ? "zones" : "level"];
    }

    /** The many shapes of one model that never change are drawn at once. */
    arrange() {
        const animated = new Set(this.capture.clips.flatMap(clip => clip.channels.map(c => c.node)));
        this.things.forEach(({node, object, paint}, index) => {
            const {x, y, z} = object.scale;
            if (object.isMesh && !animated.has(index) && x * y * z > 0)
                this.models[node.mesh].still.push(object);
            else
                this.layerOf(paint).add(object);
        });
        for (const {geometry, material, paint, still} of this.models) {
            if (still.length < FEWEST_INSTANCES) {
                still.forEach(object => this.layerOf(paint).add(object));
                continue;
            }
            const batch = new THREE.InstancedMesh(geometry, material.clone(), still.length);
            still.forEach((object, index) => batch.setMatrixAt(index, object.matrix));
            batch.frustumCulled = false;
            this.layerOf(paint).add(batch);
        }
    }

    /** Solids are the surfaces that have a grid. */
    setXray(on) {
        this.solids = this.solids || new Set(this.layers.level.children.map(({material}) => material)
            .filter(material => material && !material.transparent && material.uniforms.cell.value > 0));
        this.solids.forEach(material => setOpacity(material, on ? 0.16 : 1));
    }

    /** @param {Clip} clip */
    setClip(clip) {
        for (const thing of this.moving || []) {
            thing.channels = {};
            rest(thing);
        }
        this.clip = clip;
        this.moving = new Set(clip.channels.map(channel => this.things[channel.node]));
        for (const channel of clip.channels) this.things[channel.node].channels[channel.path] = channel;
        for (const {object, channels} of [...this.bodies, ...this.ghosts]) object.visible = "translation" in channels;
        this.faithful = new Set(clip.ghosts.filter(ghost => "twin" in ghost && !("parts" in ghost))
            .map(({node}) => this.things[node].object));
        this.present = this.bodies.filter(({object}) => object.visible);
        this.trails.forEach(trail => trail.visible = false);
    }

    /** A trail is made when it is first shown. A ghost that never strays needs none. */
    showTrail({channels: {translation}, role, paint, object}, time, screen, brief) {
        if (!translation || !["body", "golden", "camera"].includes(role)) return;
        if (this.faithful.has(object)) return;
        if (!this.trails.has(translation)) {
            const width = role === "body" && this.bodies.length <= CROWD ? 3 : 1.5;
            this.trails.set(translation, new Trail(translation, paint.colour, width));
            this.layers.trails.add(this.trails.get(translation));
        }
        const trail = this.trails.get(translation);
        trail.visible = object.parent.visible && (role !== "camera" || object.visible);
        trail.show(time, object.position, screen, brief);
    }

    /** A whole grid of arrows is a fog, so only its layers nearest to a point are shown, facing the eye. */
    showGravity(time, {middle, way}) {
        const {numbers, gltf: {extras: {field}}} = this.capture;
        const vector = (array, at) => new THREE.Vector3().fromArray(array, at);
        const eased = pull => pull.setLength(Math.min(Math.sqrt(pull.length()), 1.5));
        this.pulls.show(this.present.map(({object, channels}) => [
            object.position, eased(vector(channels.gravity.at(time))).multiplyScalar(5 * object.scale.x),
        ]));
        const times = numbers(field.times), points = numbers(field.points), pulls = numbers(field.pulls);
        const moment = Math.max(countUpTo(time + 1e-5, times.length, i => times[i]) - 1, 0);
        const leans = way.toArray().map(Math.abs), axis = leans.indexOf(Math.max(...leans));
        const layerOf = place => Math.round((place.getComponent(axis) - points[axis]) / field.spacing);
        const slice = String([moment, axis, layerOf(middle)]);
        if (slice === this.slice) return;
        this.slice = slice;
        const arrows = Array.from({length: points.length / 3}, (_, i) => {
            const place = vector(points, 3 * i);
            const pull = eased(vector(pulls, moment * points.length + 3 * i)).multiplyScalar(0.6 * field.spacing);
            return {gap: Math.abs(layerOf(place) - layerOf(middle)), line: [place.addScaledVector(pull, -0.5), pull]};
        }).filter(({line}) => line[1].lengthSq() > 0).sort((a, b) => a.gap - b.gap);
        const reach = arrows.length > FEWEST_ARROWS ? arrows[FEWEST_ARROWS].gap : Infinity;
        this.field.show(arrows.filter(({gap}) => gap <= reach).map(({line}) => line));
    }

    /** The game's lens: its field of view in radians, its aspect and its nearest distance. */
    lens(time) {
        const lens = this.capture.gltf.cameras[0].perspective, {fov} = this.camera.channels;
        return {...lens, yfov: fov ? fov.at(time)[0] : lens.yfov};
    }

    /** @param {View} view */
    pose(time, {screen, throughCamera, followed}) {
        for (const {object, channels: {translation, rotation, scale}} of this.moving) {
            if (translation) object.position.fromArray(translation.at(time));
            if (rotation) object.quaternion.fromArray(rotation.at(time));
            if (scale) object.scale.fromArray(scale.at(time));
            object.visible = object.scale.x !== 0;
            object.updateMatrix();
        }
        for (const {node, twin} of this.clip.ghosts) {
            const {object} = this.things[node];
            object.visible = twin === undefined ||
                object.position.distanceTo(this.things[twin].object.position) > object.scale.x / 20;
        }
        if (this.camera) {
            const {yfov, aspectRatio} = this.lens(time), half = Math.tan(yfov / 2);
            const {object} = this.camera;
            object.children[0].scale.set(half * aspectRatio, half, 1).multiplyScalar(1.2 * this.unit);
            object.visible = !throughCamera;
        }
        this.dots.show(this.present.map(({object, paint}) => [object.position, paint.colour]));
        if (!this.layers.trails.visible) return;
        const ghost = this.clip.ghosts.find(({twin}) => followed && this.things[twin] === followed);
        const whole = [followed, ghost && this.things[ghost.node]];
        for (const thing of this.moving)
            this.showTrail(thing, time, screen, this.bodies.length > CROWD && !whole.includes(thing));
    }
}
