"""Run by scripts/check-replay: uses replay pages as a person would, and leaves screenshots."""
import hashlib
import math
import os
import pathlib
import re
import subprocess
import time

from browser import Browser
from gltf import rows, vector

HERE = pathlib.Path(__file__).parent
LEVEL, SCENARIOS = HERE / "level.yaml", HERE.parent.parent / "scenarios"
BALL = "a \"ball\",\nit's\\ <!-- Ünï 月 🌙"


def gravsim(*words):
    done = subprocess.run([os.environ["GRAVSIM"], *map(str, words)], capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr


def open_paused(page, path):
    page.open(path)
    if page.texts("#play") == ["Pause"]:
        page.click("#play")


def clock(page):
    return float(page.texts("#clock")[0].split()[0])


def followed_place(page):
    return [float(part) for part in re.match(r"at (.*)", page.texts("#measures")[0])[1].split(",")]


def picture(page):
    """Of the canvas alone. It is read in the frame that draws it."""
    data = page.value("player.draw(0), document.getElementById('canvas').toDataURL()")
    return hashlib.sha1(data.encode()).hexdigest()


def choose_event(page, words):
    page.fill("#filter", words)
    page.click(".event")


def check_time(page):
    open_paused(page, "level.html")
    page.press("Home")
    assert clock(page) == 0
    page.press(" ")
    time.sleep(0.4)
    page.press(" ")
    paused = clock(page)
    time.sleep(0.2)
    assert 0 < paused == clock(page) < 3
    page.click("#scrub", 0.5)
    assert abs(clock(page) - 1.5) < 0.03
    page.press("End")
    page.press("ArrowLeft")
    assert clock(page) == 2.98


def check_events_and_following(page):
    trace = {(row["body"], int(row["tick"])): vector(row) for row in rows("level/bodies.csv")}
    choose_event(page, "teleport")
    assert (clock(page), page.texts("#followed"), followed_place(page)) == (1, ["=1+1"], [12, 5, 6])
    page.press("ArrowLeft")
    assert followed_place(page) == [-3, 0.3, 3]
    choose_event(page, "hero jump")
    for tick in range(54, 60):
        assert math.dist(followed_place(page), trace["hero", tick]) < 0.01
        page.press("ArrowRight")
    page.fill("#filter", " ")
    page.screenshot("following.png")
    page.click("#fit")
    assert page.value("document.getElementById('readout').hidden")
    x, y = page.value("player.view.project(player.stage.bodies[1].object.position).toArray()")
    top = page.value("document.getElementById('canvas').getBoundingClientRect().top")
    page.drag(*[(x, y + top)] * 2)
    assert page.texts("#followed") == [BALL]


def check_views(page):
    page.click("#fit")
    pictures = [picture(page)]
    for button in "#zones", "#trails", "#gravity", "#xray", "#camera":
        page.click(button)
        pictures.append(picture(page))
        page.screenshot(f"{button[1:]}.png")
        page.click(button)
        assert picture(page) == pictures[0], button
    page.drag(page.place("#canvas", 0.1), page.place("#canvas", 0.3))
    assert len({*pictures, picture(page)}) == 7
    page.press("c")
    camera = rows("level/camera.csv")[round(60 * clock(page))]
    assert math.dist(page.value("player.view.eye.position.toArray()"), vector(camera)) < 0.001
    page.press("End")
    assert abs(page.value("player.view.eye.fov") - float(rows("level/camera.csv")[-1]["fov"])) < 0.05
    page.press("f")


def check_names(page):
    page.value("player.view.aim(new THREE.Vector3(), new THREE.Vector3(0, 36, 12))")
    page.press("Home")
    assert "coin" in page.texts(".label") and "bridge" not in page.texts(".label")
    assert "</script><script>alert(1)</script>" in page.texts(".label")
    assert BALL in page.texts("#follow option") and BALL in page.texts(".event .body")
    assert "<img src=x onerror=alert(2)>" in page.texts(".event .with")
    assert page.value("document.images.length") == 0
    page.press("End")
    assert "coin" not in page.texts(".label") and "bridge" in page.texts(".label")


def check_golden(page):
    gravsim("replay", LEVEL, "--golden", "level", "-o", "same.html")
    open_paused(page, "same.html")
    assert not any(page.texts(".event .tag")) and len(page.texts(".event")) > 10
    gravsim("replay", LEVEL, "--set", "zones.coin.position=[3, 9, 0]",
            "--golden", "level", "-o", "golden.html")
    page.open("golden.html")
    assert page.texts("#followed") == ["hero"] and 1.4 < clock(page) < 1.6 and page.texts("#play") == ["Play"]
    choose_event(page, "collect")
    assert page.texts(".event .tag") == ["golden only"]
    page.fill("#filter", " ")
    page.click("#scrub", 0.6)
    assert "hero (golden)" in page.texts(".label")
    page.screenshot("golden.png")
    with_golden = picture(page)
    page.click("#golden")
    assert picture(page) != with_golden


def check_routes(page):
    gravsim("explore", HERE / "pit.yaml", "-o", "pit")
    page.open("pit/replay.html")
    names = page.texts(".route b")
    assert {"Overview", "soft_lock_1", "escape_1", "<i>key</i>", "star"} <= set(names)
    assert "soft_lock_1" in page.texts(".label")
    page.screenshot("routes.png")
    overview = picture(page)
    page.click(f".route:nth-child({names.index('star') + 1})")
    page.press("End")
    assert page.texts("#followed") == ["hero"] and math.dist(followed_place(page), [5, 0.5, 0]) < 1.1
    assert "goal" in page.texts(".event .kind") and "door" not in page.texts(".label")
    page.screenshot("route.png")
    page.click(".route")
    assert picture(page) == overview


def check_examples(page):
    pathlib.Path("empty.yaml").write_text("{}")
    crowd = [SCENARIOS / "ten_thousand.yaml", *(f"--body=pebble_{number}" for number in range(1, 101))]
    for words in ["empty.yaml"], [SCENARIOS / "rules.yaml"], [SCENARIOS / "hollow_world.yaml"], crowd:
        name = pathlib.Path(words[0]).stem
        gravsim("replay", *words, "-o", f"{name}.html")
        open_paused(page, f"{name}.html")
        page.click("#scrub", 0.4)
        assert page.value("player.view.renderer.info.render.calls") < 4000
        page.screenshot(f"{name}.png")


gravsim("run", LEVEL, "-o", "level")
gravsim("replay", LEVEL, "-o", "level.html")
with Browser() as browser:
    for check in (check_time, check_events_and_following, check_views, check_names, check_golden, check_routes,
                  check_examples):
        check(browser)
        assert not browser.complaints, browser.complaints
        print("page:", check.__name__.removeprefix("check_").replace("_", " "), flush=True)
    assert all(re.fullmatch(r"file://.*\.html", url) for url in browser.requests), browser.requests
