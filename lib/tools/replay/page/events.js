/* The list of events, and their marks on the timeline. Names only ever become text nodes. */
/* global countUpTo */
/* exported EventList, byId, element, addToLegend */
"use strict";

const byId = id => document.getElementById(id);
const element = (tag, className, textContent = "") =>
    Object.assign(document.createElement(tag), {className, textContent});

function addToLegend(name, colour) {
    byId("legend").appendChild(element("div", "", name)).style.setProperty("--colour", colour.getStyle());
}

const ROW_HEIGHT = 26;

/** An event of the golden that is this near in time is the same event. */
const SAME_MOMENT = 0.1;

/** The run's events and the golden's, with a tag on each that the other lacks. */
function compareEvents({events, goldenEvents, ghosts}, things) {
    const traced = new Set(["", ...ghosts.map(({twin}) => twin >= 0 ? things[twin].name : "")]);
    const whole = events.leftOut + goldenEvents.leftOut === 0;
    const counts = event => whole || event.kind !== "contact";
    const keyOf = ({body, kind, other}) => JSON.stringify([body, kind, other]);
    const waiting = new Map(goldenEvents.list.map(event => [keyOf(event), new Set()]));
    goldenEvents.list.filter(counts).forEach(event => waiting.get(keyOf(event)).add(event));
    const compared = events.list.map(event => {
        const twins = waiting.get(keyOf(event)) || new Set();
        for (const twin of twins)
            if (Math.abs(twin.time - event.time) <= SAME_MOMENT && twins.delete(twin)) return event;
        return traced.has(event.body) && counts(event) ? {...event, tag: "new"} : event;
    });
    const gone = [...waiting.values()].flatMap(twins => [...twins]);
    const partings = ghosts.filter(ghost => "parts" in ghost).map(({twin, parts, distance}) => ({
        time: parts, body: things[twin].name, kind: "strays", tag: "from golden",
        other: `${Number(distance.toPrecision(2))} m`,
    }));
    return [...partings, ...compared, ...gone.map(event => ({...event, tag: "golden only"}))];
}

/** Only the rows in view exist, so that there may be tens of thousands. */
class EventList {
    /** @param {function(ReplayEvent)} choose */
    constructor(stage, choose) {
        this.stage = stage;
        this.choose = choose;
        this.colours = new Map(stage.bodies.map(({name, paint}) => [name, paint.colour.getStyle()]));
        this.rows = new Map();
        this.time = 0;
        byId("filter").oninput = () => this.filter();
        byId("events").onscroll = () => this.fill();
    }

    /** @param {Clip} clip */
    setClip(clip) {
        this.clip = clip;
        this.all = clip.goldenEvents ? compareEvents(clip, this.stage.things) : clip.events.list;
        this.all.sort((a, b) => a.time - b.time);
        this.filter();
    }

    filter() {
        const words = byId("filter").value.toLowerCase().split(" ");
        const textOf = ({body, kind, other, tag = ""}) => `${body} ${kind} ${other} ${tag}`.toLowerCase();
        this.shown = this.all.filter(event => words.every(word => textOf(event).includes(word)));
        const {leftOut} = this.clip.events;
        byId("count").textContent = `${this.shown.length} of ${this.all.length} events` +
            (leftOut ? `; ${leftOut} later ones are left out` : "");
        byId("rows").style.height = `${this.shown.length * ROW_HEIGHT}px`;
        byId("rows").textContent = "";
        this.rows.clear();
        this.markTimeline();
        this.fill();
    }

    markTimeline() {
        const {width, height} = byId("ticks"), pen = byId("ticks").getContext("2d");
        pen.clearRect(0, 0, width, height);
        for (const {time, body, tag} of this.shown) {
            pen.fillStyle = tag ? "#ff6b6b" : this.colours.get(body) || "#8e9ab0";
            pen.fillRect(time / (this.clip.duration || 1) * (width - 3), tag ? 0 : height / 2, 3, height);
        }
    }

    makeRow(index) {
        const event = this.shown[index], row = element("button", "event");
        row.append(element("time", "", event.time.toFixed(2)),
            ...["body", "kind"].map(part => element("span", part, event[part])),
            element("span", "with", event.other), element("span", "tag", event.tag));
        row.title = `${event.time.toFixed(3)} s: ${event.body} ${event.kind} ${event.other}`;
        row.children[1].style.color = this.colours.get(event.body) || "";
        row.style.top = `${index * ROW_HEIGHT}px`;
        row.onclick = () => {
            this.choose(event);
            this.chosen = event;
        };
        return byId("rows").appendChild(row);
    }

    fill() {
        const {scrollTop, clientHeight} = byId("events");
        const first = Math.floor(scrollTop / ROW_HEIGHT);
        const end = Math.min(first + clientHeight / ROW_HEIGHT + 2, this.shown.length);
        for (const [index, row] of this.rows)
            if ((index < first || index >= end) && this.rows.delete(index)) row.remove();
        for (let index = first; index < end; index++) {
            if (!this.rows.has(index)) this.rows.set(index, this.makeRow(index));
            const {classList} = this.rows.get(index);
            classList.toggle("later", this.shown[index].time > this.time + 1e-6);
            classList.toggle("current", this.shown[index] === this.chosen);
        }
    }

    /** Keeps the present in view, unless the pointer is over the list. */
    show(time) {
        const list = byId("events");
        const top = countUpTo(time, this.shown.length, i => this.shown[i].time) * ROW_HEIGHT;
        const inView = top >= list.scrollTop && top <= list.scrollTop + list.clientHeight;
        if (time !== this.time && !inView && !list.matches(":hover"))
            list.scrollTop = top - list.clientHeight / 2;
        this.time = time;
        this.fill();
    }
}
