/* What the stage is seen through: an orbiting eye or the game's camera, with names over it. */
/* global byId, element */
/* exported View */
"use strict";

/** More bodies or shapes than this get no names, but for the one that is followed. */
const MOST_NAMES = 40;

/** The sphere round a thing, in the world. */
function ballOf({object: {geometry, matrix}}) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    return geometry.boundingSphere.clone().applyMatrix4(matrix);
}

const sizeOf = thing => ballOf(thing).radius;

/** Turns an eye's offset to the upper side of what is pulled that way. */
function raise(offset, pull) {
    const up = new THREE.Vector3().fromArray(pull).normalize().negate(), length = offset.length();
    const rise = offset.dot(up) / length;
    if (rise < 0.3) offset.addScaledVector(up, (0.5 - rise) * length).setLength(length);
}

class View {
    /** @param {Stage} stage */
    constructor(stage, redraw) {
        this.stage = stage;
        this.renderer = new THREE.WebGLRenderer({canvas: byId("canvas"), antialias: true, alpha: true});
        this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.screen = new THREE.Vector2();
        this.orbiter = new THREE.PerspectiveCamera(40);
        this.gameEye = new THREE.PerspectiveCamera();
        this.controls = new THREE.OrbitControls(this.orbiter, byId("canvas"));
        Object.assign(this.controls, {enableKeys: false, screenSpacePanning: true, zoomSpeed: 2});
        this.controls.addEventListener("change", redraw);
        const few = things => things.length <= MOST_NAMES ? things : [];
        const shapes = stage.things.filter(({role, name}) =>
            !["body", "golden", "camera"].includes(role) && !/#\d+$/.test(name));
        this.namedBodies = few(stage.bodies);
        const isFinding = thing => thing.role === "finding";
        this.findings = shapes.filter(isFinding).slice(0, MOST_NAMES);
        this.namedShapes = few(shapes.filter(thing => !isFinding(thing))).sort((a, b) => sizeOf(a) - sizeOf(b));
        this.throughCamera = false;
        /** @type {?Thing} */
        this.followed = null;
        this.resize(0);
        this.fit();
    }

    get eye() {
        return this.throughCamera ? this.gameEye : this.orbiter;
    }

    /** The game's view keeps its own shape. */
    resize(aspect) {
        const {clientWidth, clientHeight} = byId("view");
        const width = aspect ? Math.min(clientWidth, clientHeight * aspect) : clientWidth;
        const size = new THREE.Vector2(width, aspect ? width / aspect : clientHeight).floor();
        if (!size.equals(this.screen)) this.renderer.setSize(size.x, size.y);
        this.eye.aspect = size.x / size.y;
        this.screen.copy(size);
    }

    aim(target, offset) {
        this.orbiter.position.copy(target).add(offset);
        this.controls.target.copy(target);
        this.controls.update();
    }

    get offset() {
        return this.orbiter.position.clone().sub(this.controls.target);
    }

    /** Looks at the broad sides of the stage, from as near as shows all its corners. */
    fit() {
        const {box} = this.stage, {x, y, z} = box.getSize(new THREE.Vector3());
        const way = new THREE.Vector3(y * z, 0.6 * x * z, x * y).normalize().addScalar(0.2).normalize();
        const pull = this.stage.capture.clips[0].channels.find(({path}) => path === "gravity");
        if (pull && this.stage.things.some(thing => thing.role === "attractor" && sizeOf(thing) > x + y + z))
            raise(way, pull.at(0)); // or the eye could be within a large planet
        const centre = box.getCenter(new THREE.Vector3()), slope = Math.tan(this.orbiter.fov * Math.PI / 360);
        this.aim(centre, way);
        const toEye = this.orbiter.quaternion.clone().inverse();
        const distances = [0, 1, 2, 3, 4, 5, 6, 7].map(bits => {
            const corner = new THREE.Vector3(bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z);
            corner.divideScalar(2).applyQuaternion(toEye);
            return corner.z + Math.max(Math.abs(corner.x) / this.orbiter.aspect, Math.abs(corner.y)) / slope;
        });
        this.aim(centre, way.setLength(Math.max(...distances)));
    }

    /** Comes near enough to see the thing, and round to its upper side if its ground would hide it. */
    approach({object, channels: {gravity}}, time) {
        const {offset} = this;
        offset.setLength(Math.min(offset.length(), 70 * (gravity ? object.scale.x : this.stage.unit)));
        if (gravity) raise(offset, gravity.at(time));
        this.aim(object.position, offset);
    }

    /** @returns {?THREE.Vector2} In pixels, if it is in view. */
    project(position) {
        const {x, y, z} = position.clone().project(this.eye);
        const inView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
        return inView ? new THREE.Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.screen) : null;
    }

    radiusOnScreen({center, radius}) {
        const height = 2 * Math.tan(this.eye.fov * Math.PI / 360) * center.distanceTo(this.eye.position);
        return radius / height * this.screen.y;
    }

    /** @returns {?Thing} */
    bodyAt(pixel) {
        let nearest = null, least = 14;
        for (const body of this.stage.present) {
            const place = this.project(body.object.position);
            const gap = place ? place.distanceTo(pixel) - this.radiusOnScreen(ballOf(body)) : least;
            if (gap < least) [nearest, least] = [body, gap];
        }
        return nearest;
    }

    /** A name stands above what it would cover. */
    labelOf(thing) {
        const {name, role, paint} = thing, ball = ballOf(thing), radius = this.radiusOnScreen(ball);
        const isShape = role !== "body" && role !== "golden";
        return {
            text: name, position: ball.center, lift: isShape && radius > 30 ? 0 : 12 + radius,
            style: role === "finding" ? "alarm" : isShape ? "item" : "", colour: isShape ? "" : paint.colour.getStyle(),
        };
    }

    /** A label gives way to any earlier one that it would overlap. */
    showLabels(notes, withNames) {
        const {stage} = this;
        const ghosts = stage.ghosts.filter(({object}) => object.visible).slice(0, MOST_NAMES);
        const shapes = this.throughCamera ? [] : this.namedShapes;
        const wanted = [this.followed, ...this.findings, ...this.namedBodies, ...ghosts, ...shapes];
        const named = [...new Set(withNames ? wanted : [])].filter(thing =>
            thing && thing.object.visible && stage.layerOf(thing.paint).visible);
        const placed = [];
        byId("labels").textContent = "";
        for (const {text, position, style, lift = 0, colour = ""} of [...notes, ...named.map(this.labelOf, this)]) {
            const place = this.project(position), half = 3.5 * Math.min(text.length, 28) + 6;
            if (!place) continue;
            place.y -= lift;
            if (placed.some(other => Math.abs(other.y - place.y) < 17 &&
                    Math.abs(other.x - place.x) < half + other.half)) continue;
            placed.push({...place, half});
            const {style: css} = byId("labels").appendChild(element("div", `label ${style}`, text));
            css.transform = `translate(${place.x}px, ${place.y}px) translate(-50%, -50%)`;
            css.color = colour;
        }
    }

    render(time) {
        const {stage, eye} = this;
        const lens = this.throughCamera && stage.lens(time);
        this.resize(lens ? lens.aspectRatio : 0);
        stage.pose(time, this);
        if (this.followed) {
            const {position} = this.followed.object;
            this.orbiter.position.copy(this.offset.add(position));
            this.controls.target.copy(position);
        }
        this.controls.enabled = !lens;
        if (lens) {
            eye.position.copy(stage.camera.object.position);
            eye.quaternion.copy(stage.camera.object.quaternion);
            Object.assign(eye, {fov: lens.yfov * 180 / Math.PI, near: lens.znear, far: lens.zfar});
        } else {
            eye.near = this.offset.length() / 50;
            eye.far = 1e6 * eye.near;
        }
        eye.updateProjectionMatrix();
        if (stage.layers.gravity.visible) {
            const way = eye.getWorldDirection(new THREE.Vector3());
            const middle = lens ? eye.position.clone().addScaledVector(way, 8 * stage.unit) : this.controls.target;
            stage.showGravity(time, {middle, way});
        }
        this.renderer.render(stage.scene, eye);
    }
}
