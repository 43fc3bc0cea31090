/* What `gravsim explore` has found: a list to choose from, and an overview of it on the stage. */
/* global byId, element, addToLegend, Trail, Dots */
/* exported Routes */
"use strict";

const GROUNDS = [["reached", 0x7dffb0], ["no way out", 0xff5470], ["out of reach", 0xd5dbe6]];
const ROUTE_COLOUR = 0xffe680, FINDING_COLOUR = 0xff5470;

class Routes {
    /** @param {function({clip?: number, node?: number})} choose */
    constructor(stage, choose) {
        const {capture} = stage, {routes, body, ground} = capture.gltf.extras.search;
        this.body = stage.things[body];
        this.trails = new THREE.Group();
        this.addRow({name: "Overview", note: "all routes and findings", clip: 0}, "", choose);
        for (const route of routes) {
            const isFinding = stage.things[route.node].role === "finding";
            this.addRow(route, isFinding ? "finding" : "", choose);
            if (!route.clip) continue;
            const path = capture.clips[route.clip].channels.find(channel => channel.node === body);
            this.trails.add(new Trail(path, isFinding ? FINDING_COLOUR : ROUTE_COLOUR, 2));
        }
        stage.layers.trails.add(this.trails);
        GROUNDS.forEach(([name, hex], index) => {
            if (ground[index] === null) return;
            const points = capture.numbers(ground[index]), colour = new THREE.Color(hex);
            const dots = new Dots(points.length / 3, 5);
            dots.show(Array.from({length: points.length / 3},
                (_, i) => [new THREE.Vector3().fromArray(points, 3 * i), colour]));
            stage.layers.explored.add(dots);
            addToLegend(name, colour);
        });
        byId("routes").firstChild.classList.add("current");
    }

    addRow(route, style, choose) {
        const row = byId("routes").appendChild(element("button", `route ${style}`));
        row.append(element("b", "", route.name), element("span", "", route.note));
        row.onclick = () => {
            for (const other of byId("routes").children) other.classList.toggle("current", other === row);
            choose(route);
        };
    }

    /** The trails are there only in the overview. */
    show(overview, screen) {
        this.trails.visible = overview;
        this.trails.children.forEach(trail => trail.show(Infinity, null, screen));
    }
}
