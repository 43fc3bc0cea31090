#!/usr/bin/env python3
"""Drops a ball on a planet through ctypes, takes the planet away, and rewinds."""
from ctypes import (CDLL, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int, c_size_t,
                    c_uint32, c_uint64, c_void_p, create_string_buffer)
from typing import Any, Callable

GS_ATTRACTOR, GS_BODY = 0, 5
GS_NONE = 0xFFFFFFFF


class gs_vec3(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class gs_quat(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double), ("w", c_double)]


class gs_body_state(Structure):
    _fields_ = [("position", gs_vec3), ("velocity", gs_vec3), ("gravity", gs_vec3), ("up", gs_vec3),
                ("attractor", c_uint32), ("ground", c_uint32), ("resting", c_bool),
                ("out_of_gravity", c_double), ("spin", gs_vec3), ("orientation", gs_quat),
                ("reserved", c_uint64 * 4)]


class gs_error(Structure):
    _fields_ = [("status", c_int), ("key", c_char_p), ("cause", c_size_t),
                ("message", c_char * 1024)]


library = CDLL("libgravsim.so.1")


def plain(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function


def checked(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """A call whose last argument is a gs_error, which becomes an exception."""
    function = plain(name, result, *arguments, POINTER(gs_error))

    def call(*values: Any) -> Any:
        error = gs_error()
        answer = function(*values, error)
        if answer == GS_NONE if result is c_uint32 else not answer:
            raise RuntimeError(error.message.decode(errors="replace"))
        return answer

    return call


world_parse = checked("gs_world_parse", c_void_p, c_char_p, c_char_p, POINTER(c_char_p), c_size_t)
world_free = plain("gs_world_free", None, c_void_p)
sim_new = checked("gs_sim_new", c_void_p, c_void_p, c_int)
sim_free = plain("gs_sim_free", None, c_void_p)
sim_step = checked("gs_sim_step", c_bool, c_void_p)
sim_time = plain("gs_sim_time", c_double, c_void_p)
sim_body = plain("gs_sim_body", gs_body_state, c_void_p, c_uint32)
sim_spawn = checked("gs_sim_spawn", c_uint32, c_void_p, c_int, c_char_p, c_char_p)
sim_remove_item = checked("gs_sim_remove_item", c_bool, c_void_p, c_uint32)
sim_save = plain("gs_sim_save", c_size_t, c_void_p, c_void_p, c_size_t)
sim_restore = checked("gs_sim_restore", c_bool, c_void_p, c_void_p, c_size_t)
sim_hash = plain("gs_sim_hash", c_uint64, c_void_p)


def play(sim: int) -> None:
    home = sim_spawn(sim, GS_ATTRACTOR, b"{shape: sphere, radius: 10}", None)
    ball = sim_spawn(sim, GS_BODY, b"{position: [0, 15.5, 0], restitution: 0}", None)
    while sim_body(sim, ball).ground != home and sim_time(sim) < 10:
        sim_step(sim)
    print(f"the ball lands at {sim_body(sim, ball).position.y:.2f} after {sim_time(sim):.1f} s")

    landed = sim_hash(sim)
    snapshot = create_string_buffer(sim_save(sim, None, 0))
    sim_save(sim, snapshot, len(snapshot))
    sim_remove_item(sim, home)
    print("without the planet, the run is", "the same" if sim_hash(sim) == landed else "another")
    sim_restore(sim, snapshot, len(snapshot))
    print("rewound, the run is", "the same" if sim_hash(sim) == landed else "another")

    try:
        sim_spawn(sim, GS_BODY, b"name: slip\nraduis: 2", None)
    except RuntimeError as error:
        print(error)


def main() -> None:
    world = world_parse(b"gravity: {g: 10}", None, None, 0)
    sim = sim_new(world, 1)
    try:
        play(sim)
    finally:
        sim_free(sim)
        world_free(world)


if __name__ == "__main__":
    main()
