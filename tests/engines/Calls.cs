// The binding's calls that its example leaves out, its errors and its handles.
using System;
using Gravsim;

static class Calls
{
    static void Near(double actual, double expected)
    {
        if (!(Math.Abs(actual - expected) < 1e-6))
            throw new Exception($"got {actual}, not {expected}");
    }

    static void Holds(bool claim) => Near(claim ? 1 : 0, 1);

    static void Throws<T>(Action call, string text) where T : Exception
    {
        try { call(); }
        catch (T error) when (error.Message.Contains(text)) { return; }
        throw new Exception($"nothing was thrown with '{text}'");
    }

    static void Items(Sim sim)
    {
        uint door = sim.Spawn(Role.Obstacle, "{name: écluse, shape: cube, size: 2, motion: {driven: true}}");
        Holds(sim.Name(Role.Obstacle, door) == "écluse" && sim.Find(Role.Obstacle, "écluse") == door);
        Pose pose = sim.Pose(door);
        pose.Position = new Vec3(20, 5, 0);
        sim.Move(door, pose);
        sim.Step();
        var down = new Ray { From = new Vec3(20, 10, 0), Delta = new Vec3(0, -20, 0) };
        Touch touch = sim.Cast(down, Among.Solids);
        Holds(touch.Found && touch.Item == door);
        Near(touch.Point.Y, 6);
        sim.Enable(door, false);
        Near(sim.Cast(down, Among.Solids).Fraction, 0.5);
        Holds(!sim.Cast(down, Among.Bodies).Found);
    }

    static void Bodies(Sim sim)
    {
        uint hero = sim.Spawn(Role.Body, "{position: [9, 0.5, 0], walk: {}, facing: [1, 0, 0]}");
        Near(sim.Facing(hero).X, 1);
        sim.Control(hero, new Vec2(), Press.Jump);
        sim.Step();
        Holds(Array.Exists(sim.Events(), happened => happened.Kind == EventKind.Jump));
        sim.PlaceBody(hero, new Vec3(1, 2, 3), new Vec3(4, 5, 6));
        Near(sim.Body(hero).Position.Z, 3);
        Near(sim.Body(hero).Velocity.Y, 5);
        Throws<GravsimException>(
            () => sim.Preview(hero, new Vec3(), 1, new ShotPoint[0], new Vec3(0, 90, 0)), "inertia");
        uint ball = sim.Spawn(Role.Body, "{position: [0, 9, 0], inertia: 0.4}");
        sim.Spin(ball, new Vec3(0, 90, 0));
        Near(sim.Body(ball).Spin.Y, 90);
        sim.RemoveBody(hero);
        Throws<GravsimException>(() => sim.RemoveBody(hero), "no body with the id");
    }

    static void Main()
    {
        Throws<GravsimException>(() => World.Parse("\nrat: 3", "één.yaml"), "één.yaml:2:1: ");
        World world = World.Parse("attractors: [{shape: plane}]");
        Sim sim = Sim.Start(world, 2);
        world.Dispose(); // the run still holds it
        Items(sim);
        Bodies(sim);

        byte[] snapshot = sim.Save();
        ulong hash = sim.Hash;
        sim.Step();
        Holds(sim.Hash != hash);
        sim.Restore(snapshot);
        Holds(sim.Hash == hash);
        snapshot[100] ^= 1;
        Throws<GravsimException>(() => sim.Restore(snapshot), "altered");

        Holds(!world.IsClosed);
        sim.Dispose();
        Holds(world.IsClosed);
        Throws<ObjectDisposedException>(sim.Step, "");
    }
}
