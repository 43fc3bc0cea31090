/* How things are drawn: surfaces, trails, dots and arrows. */
/* global countUpTo */
/* exported surfaceMaterial, setOpacity, Trail, Dots, Arrows, cameraOutline */
"use strict";

const BRIEF_SECONDS = 3;

const SURFACE_VERTEX = `
varying vec3 place, ownNormal, viewNormal, toEye, shade;
void main() {
    mat4 toView = modelViewMatrix;
    #ifdef USE_INSTANCING
    toView *= instanceMatrix;
    #endif
    vec3 size = vec3(length(toView[0].xyz), length(toView[1].xyz), length(toView[2].xyz));
    place = position * size;
    ownNormal = normalize(normal / size);
    viewNormal = (toView * vec4(ownNormal / size, 0.0)).xyz;
    shade = vec3(1.0);
    #ifdef USE_COLOR
    shade = sqrt(color);
    #endif
    toEye = -(toView * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * vec4(-toEye, 1.0);
}`;

/* The light goes with the eye, since a level has no one up. The grid shows size and spin. */
const SURFACE_FRAGMENT = `
uniform vec3 colour;
uniform float opacity, cell;
varying vec3 place, ownNormal, viewNormal, toEye, shade;
float grid(float side) {
    vec3 pixel = fwidth(place) / side + 1e-6;
    vec3 line = 1.0 - min(abs(fract(place / side + 0.5) - 0.5) / pixel, 1.0);
    vec3 facing = abs(ownNormal);
    line *= step(facing, max(facing.yzx, facing.zxy) - 1e-3); // none across the way that it faces most
    line *= 1.0 - smoothstep(0.08, 0.3, max(pixel.x, max(pixel.y, pixel.z)));
    return max(line.x, max(line.y, line.z));
}
void main() {
    vec3 n = normalize(viewNormal);
    float rim = pow(1.0 - min(abs(dot(n, normalize(toEye))), 1.0), 3.0);
    float light = 0.5 + 0.5 * dot(n, normalize(vec3(-0.45, 0.7, 0.55)));
    float lines = cell > 0.0 ? max(0.6 * grid(cell), grid(10.0 * cell)) : 0.0;
    vec3 lit = colour * shade * ((cell > 0.0 ? 0.34 : 0.45) + 0.63 * light * light) * (1.0 - 0.25 * lines);
    gl_FragColor = opacity < 1.0 ? vec4(colour * (0.7 + 0.3 * light), opacity * (0.6 + 1.8 * rim))
                                 : vec4(lit + 0.1 * rim, 1.0);
}`;

/**
 * @param {{colour: THREE.Color, opacity: number}} paint
 * @param {number} cell The side of the grid on it, or 0.
 */
function surfaceMaterial({colour, opacity}, cell, shaded) {
    return setOpacity(new THREE.ShaderMaterial({
        uniforms: {colour: {value: colour}, opacity: {}, cell: {value: cell}},
        vertexShader: SURFACE_VERTEX,
        fragmentShader: SURFACE_FRAGMENT,
        extensions: {derivatives: true},
        vertexColors: shaded ? THREE.VertexColors : THREE.NoColors,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 1,
    }), opacity);
}

/** What is opaque is pushed back a little, so that a zone that is flush with it is drawn over it. */
function setOpacity(material, opacity) {
    const clear = opacity < 1, side = clear ? THREE.DoubleSide : THREE.FrontSide;
    material.uniforms.opacity.value = opacity;
    return Object.assign(material, {transparent: clear, depthWrite: !clear, polygonOffset: !clear, side});
}

/** A path: bold as far as it has been travelled, and faint all along, even behind solids. */
class Trail extends THREE.Group {
    /** @param {Channel} channel */
    constructor({times, values, cuts}, colour, width) {
        super();
        const breaks = new Set(cuts);
        const ends = new Float32Array(6 * times.length);
        this.arrivals = [];
        for (let key = 1; key < times.length; key++) {
            const segment = values.subarray(3 * key - 3, 3 * key + 3);
            if (breaks.has(key) || [0, 1, 2].every(i => segment[i] === segment[i + 3])) continue;
            ends.set(segment, 6 * this.arrivals.length);
            this.arrivals.push([times[key - 1], times[key]]);
        }
        this.ends = ends.slice(0, 6 * this.arrivals.length);
        this.thin = new THREE.LineSegments(
            new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(this.ends, 3)),
            new THREE.LineBasicMaterial({color: colour, transparent: true}));
        const material = new THREE.LineMaterial({color: colour, linewidth: width});
        /* A straight stretch may last long, so the one under way is drawn apart. */
        [this.past, this.head] = [this.ends, new Float32Array(6)].map(points => new THREE.LineSegments2(
            new THREE.LineSegmentsGeometry().setPositions(points), material));
        this.head.frustumCulled = false;
        this.add(this.thin, this.past, this.head);
    }

    /** @param {boolean} [brief] Only its last few seconds, as in a crowd. */
    show(time, position, screen, brief) {
        const doneBy = moment => countUpTo(moment, this.arrivals.length, i => this.arrivals[i][1]);
        const done = doneBy(time), first = brief ? doneBy(time - BRIEF_SECONDS) : 0;
        this.thin.geometry.setDrawRange(2 * first, brief ? 2 * (done - first) : Infinity);
        Object.assign(this.thin.material, {opacity: brief ? 0.7 : 0.3, depthTest: Boolean(brief)});
        this.past.material.resolution.copy(screen);
        this.past.geometry.maxInstancedCount = done;
        this.past.visible = !brief && done > 0;
        this.head.visible = done < this.arrivals.length && time > this.arrivals[done][0];
        if (!this.head.visible) return;
        const {data} = this.head.geometry.attributes.instanceStart;
        data.array.set([...this.ends.subarray(6 * done, 6 * done + 3), ...position.toArray()]);
        data.needsUpdate = true;
    }
}

/** Dots of a fixed size on the screen, so that a small body is seen from afar. */
class Dots extends THREE.Points {
    constructor(most, size) {
        const geometry = new THREE.BufferGeometry();
        for (const name of ["position", "color"])
            geometry.setAttribute(name, new THREE.Float32BufferAttribute(3 * most, 3));
        const pen = Object.assign(document.createElement("canvas"), {width: 32, height: 32})
            .getContext("2d");
        pen.fillStyle = "white";
        pen.arc(16, 16, 15, 0, 2 * Math.PI);
        pen.fill();
        super(geometry, new THREE.PointsMaterial({
            size, sizeAttenuation: false, vertexColors: THREE.VertexColors,
            map: new THREE.CanvasTexture(pen.canvas), alphaTest: 0.5,
        }));
        this.frustumCulled = false;
    }

    /** @param {[THREE.Vector3, THREE.Color][]} dots */
    show(dots) {
        const {position, color} = this.geometry.attributes;
        position.copyVector3sArray(dots.map(dot => dot[0])).needsUpdate = true;
        color.copyColorsArray(dots.map(dot => dot[1])).needsUpdate = true;
        this.geometry.setDrawRange(0, dots.length);
    }
}

/** Any number of arrows, up to a limit, in one draw. */
class Arrows extends THREE.InstancedMesh {
    constructor(most, colour, girth) {
        const outline = [[0, 0], [0.3, 0], [0.3, 0.7], [1, 0.7], [0, 1]];
        const geometry = new THREE.LatheBufferGeometry(
            outline.map(([x, y]) => new THREE.Vector2(x * girth, y)), 8);
        super(geometry, surfaceMaterial({colour: new THREE.Color(colour), opacity: 1}, 0), most + 1);
        this.frustumCulled = false;
    }

    /** @param {THREE.Vector3[][]} arrows The tail of each, and the way to its tip. */
    show(arrows) {
        const up = new THREE.Vector3(0, 1, 0), turn = new THREE.Quaternion();
        const size = new THREE.Vector3(), matrix = new THREE.Matrix4();
        this.count = 0;
        for (const [tail, way] of arrows.filter(arrow => arrow[1].lengthSq() > 0)) {
            turn.setFromUnitVectors(up, way.clone().normalize());
            this.setMatrixAt(this.count++, matrix.compose(tail, turn, size.setScalar(way.length())));
        }
        this.instanceMatrix.needsUpdate = true;
    }
}

/** A pyramid that looks along -z, with a peak on its top edge. Its base is 2 wide, at 1 away. */
function cameraOutline(colour) {
    const [eye, a, b, c, d, left, peak, right] = [
        [0, 0, 0], [-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1],
        [-0.3, 1, -1], [0, 1.5, -1], [0.3, 1, -1],
    ].map(point => new THREE.Vector3(...point));
    const stroke = [eye, a, b, eye, c, b, a, d, eye, c, right, peak, left, right, d];
    return new THREE.Line(new THREE.BufferGeometry().setFromPoints(stroke),
        new THREE.LineBasicMaterial({color: colour}));
}
