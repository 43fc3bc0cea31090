/* The controls, and the loop that draws whenever something has changed. */
/* global readCapture, Stage, View, EventList, Routes, byId, addToLegend */
"use strict";

/** More zones than this would hide the level, so they start switched off. */
const MOST_ZONES = 20;

const SHORTCUTS = {
    c: "camera", f: "fit", t: "trails", n: "names", z: "zones", x: "xray", g: "gravity", o: "golden", e: "explored",
};

const isOn = id => byId(id).getAttribute("aria-pressed") === "true";
const vectorOf = numbers => new THREE.Vector3().fromArray(numbers);

class Player {
    /** @param {Capture} capture */
    constructor(capture) {
        this.capture = capture;
        this.rate = capture.gltf.extras.rate;
        this.time = 0;
        this.playing = false;
        this.stage = new Stage(capture);
        this.view = new View(this.stage, () => this.redraw());
        this.events = new EventList(this.stage, event => this.goToEvent(event));
        document.title = `${byId("title").textContent = capture.gltf.scenes[0].name} - gravsim replay`;
        this.fillLists();
        this.wireSwitches();
        this.wireTime();
        this.wirePointer();
        this.setClip(0);
        this.open();
    }

    fillLists() {
        const {things, paints} = this.stage;
        things.forEach(({name, role}, index) => {
            if (role === "body" || role === "golden") byId("follow").add(new Option(name, index));
        });
        byId("follow").onchange = () => this.follow(things[byId("follow").value]);
        paints.filter(paint => paint.opacity < 1).forEach(({name, colour}) => addToLegend(name, colour));
        if (this.capture.gltf.extras.search) this.routes = new Routes(this.stage, route => this.goToRoute(route));
    }

    wireSwitches() {
        const {things, layers, camera} = this.stage;
        const zones = things.filter(({paint}) => this.stage.layerOf(paint) === layers.zones);
        const plain = zones.filter(({paint}) => paint.name.endsWith("zone")).length;
        const start = {
            camera: false, xray: false, gravity: false,
            trails: true, names: true, golden: true, explored: true, zones: plain <= MOST_ZONES,
        };
        for (const [id, on] of Object.entries(start)) {
            byId(id).onclick = () => this.setSwitch(id, !isOn(id));
            this.setSwitch(id, on);
        }
        byId("camera").hidden = !camera;
        byId("zones").hidden = zones.length === 0;
        byId("golden").hidden = this.capture.clips[0].ghosts.length === 0;
        byId("explored").hidden = !this.routes;
        byId("fit").onclick = () => {
            this.follow(null);
            this.setSwitch("camera", false);
            this.view.fit();
        };
        addEventListener("resize", () => this.redraw());
    }

    wireTime() {
        byId("play").onclick = () => this.play(!this.playing);
        byId("scrub").oninput = () => this.seek(byId("scrub").value / this.rate);
        addEventListener("keydown", event => {
            const {key, target} = event;
            if (event.ctrlKey || event.metaKey || event.altKey || target.matches("#filter")) return;
            const ticks = {ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity}[key];
            const button = byId(key === " " ? "play" : SHORTCUTS[key.toLowerCase()]);
            if (ticks)
                this.seek((Math.round(this.time * this.rate) + ticks * (event.shiftKey ? 10 : 1)) / this.rate);
            else if (button && !button.hidden)
                button.click();
            else
                return;
            event.preventDefault();
        });
        /* Or Space might also press the button that has the focus. */
        addEventListener("keyup", event => event.key === " " && event.preventDefault());
    }

    /** A drag is no click. */
    wirePointer() {
        const pixelOf = event => new THREE.Vector2(event.offsetX, event.offsetY);
        let pressed = new THREE.Vector2();
        byId("canvas").addEventListener("pointerdown", event => pressed = pixelOf(event));
        byId("canvas").addEventListener("click", event => {
            const body = pixelOf(event).distanceTo(pressed) < 4 && this.view.bodyAt(pressed);
            if (body) this.follow(body);
        });
    }

    /** Beside a golden, it opens where the body that strays most starts to. Otherwise it plays. */
    open() {
        const {clip, things} = this.stage;
        const isBody = ghost => things[ghost.twin].role === "body";
        const [worst] = clip.ghosts.filter(ghost => "parts" in ghost)
            .sort((a, b) => isBody(b) - isBody(a) || b.distance - a.distance);
        if (!worst) return this.play(!matchMedia("(prefers-reduced-motion)").matches);
        this.seek(worst.parts);
        this.follow(things[isBody(worst) ? worst.twin : worst.node]);
    }

    setSwitch(id, on) {
        byId(id).setAttribute("aria-pressed", on);
        if (id in this.stage.layers) this.stage.layers[id].visible = on;
        this.view.throughCamera = isOn("camera");
        this.stage.setXray(isOn("xray"));
        this.redraw();
    }

    setClip(index) {
        const clip = this.capture.clips[index];
        byId("play").disabled = clip.duration === 0;
        byId("scrub").max = Math.round(clip.duration * this.rate);
        this.stage.setClip(clip);
        this.events.setClip(clip);
        this.seek(0);
    }

    /** @param {?Thing} thing */
    follow(thing) {
        byId("follow").value = thing ? this.stage.things.indexOf(thing) : "";
        byId("followed").textContent = thing ? thing.name : "";
        byId("readout").hidden = !thing;
        this.view.followed = thing;
        this.stage.pose(this.time, this.view);
        if (thing) this.view.approach(thing, this.time);
        this.redraw();
    }

    /** To the first tick that shows it. */
    goToEvent({time, body}) {
        this.seek(Math.ceil(time * this.rate - 0.01) / this.rate);
        const thing = this.stage.present.find(({name}) => name === body);
        if (thing) this.follow(thing);
    }

    /** One that has no recording is only looked at. */
    goToRoute({clip = 0, node}) {
        this.setClip(clip);
        if (node === undefined) return byId("fit").click();
        this.follow(clip ? this.routes.body : this.stage.things[node]);
        this.play(true);
    }

    seek(time) {
        this.time = THREE.Math.clamp(time, 0, this.stage.clip.duration);
        this.play(false);
    }

    play(playing) {
        if (playing && this.time >= this.stage.clip.duration) this.time = 0;
        this.playing = playing && this.stage.clip.duration > 0;
        this.events.chosen = null;
        this.lastFrame = null;
        byId("play").textContent = this.playing ? "Pause" : "Play";
        this.redraw();
    }

    redraw() {
        this.request = this.request || requestAnimationFrame(now => this.draw(now));
    }

    /** The speed is over the last tick, and there is none across a jump. */
    showMeasures({object: {position}, channels: {translation, gravity}}) {
        const lines = [`at ${position.toArray().map(part => part.toFixed(2)).join(", ")}`];
        const before = this.time - 1 / this.rate;
        if (translation && before >= 0 &&
                !translation.cuts.some(key => translation.times[key] > before && translation.times[key] <= this.time))
            lines.push(`speed ${(position.distanceTo(vectorOf(translation.at(before))) * this.rate).toFixed(1)} m/s`);
        if (gravity) lines.push(`gravity ${vectorOf(gravity.at(this.time)).length().toFixed(1)} g`);
        byId("measures").textContent = lines.join("\n");
    }

    notes() {
        const {chosen} = this.events;
        if (!chosen || !chosen.position) return [];
        const text = `${chosen.kind} ${chosen.other}${chosen.tag ? ` (${chosen.tag})` : ""}`;
        return [{text, position: vectorOf(chosen.position), style: chosen.tag ? "alarm" : "", lift: -34}];
    }

    draw(now) {
        const {duration} = this.stage.clip;
        this.request = null;
        if (this.playing) {
            /* A hidden tab gets no frames, and should not skip ahead for that. */
            this.time += Math.min((now - (this.lastFrame || now)) / 1000, 0.5) * byId("speed").value;
            this.lastFrame = now;
            if (this.time >= duration) this.seek(duration);
            this.redraw();
        }
        if (this.routes) this.routes.show(this.stage.clip === this.capture.clips[0], this.view.screen);
        this.view.render(this.time);
        this.events.show(this.time);
        this.view.showLabels(this.notes(), isOn("names"));
        if (this.view.followed) this.showMeasures(this.view.followed);
        byId("scrub").value = Math.round(this.time * this.rate);
        byId("clock").textContent = `${this.time.toFixed(2)} / ${duration.toFixed(2)} s`;
    }
}

try {
    window.player = new Player(readCapture(byId("glb").textContent));
} catch (error) {
    byId("fault").hidden = false;
    byId("fault").textContent = `The replay cannot be shown: ${error.message}`;
    throw error;
}
