/* Reads the glTF that gravsim put in the page. GLTFLoader would rename the nodes, find them by
 * those names, and drop the channels that core glTF has no word for. */
/* exported readCapture, countUpTo */
"use strict";

/**
 * @typedef {object} Channel
 * @property {number} node
 * @property {"translation"|"rotation"|"scale"|"gravity"|"fov"} path
 * @property {Float32Array} times
 * @property {Float32Array} values
 * @property {number[]} cuts The first key after each jump.
 * @property {function(number): Float32Array} at
 *
 * @typedef {object} ReplayEvent
 * @property {number} time
 * @property {string} kind
 * @property {string} body
 * @property {string} other
 * @property {number[]} position
 * @property {string} [tag] What is amiss with it.
 *
 * @typedef {object} Clip One run.
 * @property {string} name
 * @property {number} duration
 * @property {Channel[]} channels
 * @property {{list: ReplayEvent[], leftOut: number}} events
 * @property {{list: ReplayEvent[], leftOut: number}} [goldenEvents]
 * @property {{node: number, twin?: number, parts?: number, distance: number}[]} ghosts
 *
 * @typedef {object} Capture
 * @property {object} gltf
 * @property {function(number): ArrayBufferView} numbers Those of an accessor.
 * @property {Clip[]} clips
 */

/** How many of `count` rising times are at most `time`. */
function countUpTo(time, count, timeAt) {
    let low = 0;
    for (let high = count; low < high;) {
        const middle = (low + high) >> 1;
        if (timeAt(middle) <= time) low = middle + 1;
        else high = middle;
    }
    return low;
}

/** @returns {Channel} */
function readChannel(channel, animation, numbers) {
    const {node, path} = channel.target;
    const sampler = animation.samplers[channel.sampler];
    const times = numbers(sampler.input), values = numbers(sampler.output);
    const Line = path === "rotation" ? THREE.QuaternionLinearInterpolant : THREE.LinearInterpolant;
    const line = new Line(times, values, values.length / times.length);
    return {node, path, times, values, cuts: channel.cuts || [], at: time => line.evaluate(time)};
}

function readEvents({list, leftOut}) {
    const read = ([time, kind, body, other, position]) => ({time, kind, body, other, position});
    return {list: list.map(read), leftOut};
}

/** @returns {Clip} */
function readClip(animation, numbers) {
    const {extras} = animation;
    const channels = [...animation.channels || [], ...extras.channels || []];
    return {
        ...extras,
        name: animation.name,
        channels: channels.map(channel => readChannel(channel, animation, numbers)),
        events: readEvents(extras.events),
        goldenEvents: extras.goldenEvents && readEvents(extras.goldenEvents),
        ghosts: extras.ghosts || [],
    };
}

/** @returns {Capture} */
function readCapture(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const jsonEnd = 20 + new DataView(bytes.buffer).getUint32(12, true);
    const gltf = JSON.parse(new TextDecoder().decode(bytes.subarray(20, jsonEnd)));
    const numbers = index => {
        const {bufferView, componentType} = gltf.accessors[index];
        const {byteOffset, byteLength} = gltf.bufferViews[bufferView];
        const Type = {5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array}[componentType];
        return new Type(bytes.buffer, jsonEnd + 8 + byteOffset, byteLength / Type.BYTES_PER_ELEMENT);
    };
    return {gltf, numbers, clips: gltf.animations.map(clip => readClip(clip, numbers))};
}
