// A hero walks to a coin, is rewound, and tosses a ball.
//
//     mcs -unsafe -out:example.exe *.cs && mono example.exe
using System;
using Gravsim;

static class Example
{
    const string Level = @"
attractors: [{name: home, shape: sphere, radius: 10}]
bodies: [{name: hero, position: [0, 10.5, 0], walk: {speed: 5}}]
camera: {follow: hero, fov: 50}";

    static void Say(FormattableString line) => Console.WriteLine(FormattableString.Invariant(line));

    static void WalkToCoin(Sim sim, uint hero)
    {
        uint coin = sim.Spawn(Role.Zone, "{name: coin, shape: sphere, radius: 1, position: [0, 0, -10.5]}");
        sim.Control(hero, new Vec2(0, 1));
        while (sim.Find(Role.Zone, "coin") != Sim.None && sim.Time < 10)
        {
            sim.Step();
            foreach (Event happened in sim.Events())
                if (happened.Kind == EventKind.Enter && happened.Other == coin)
                {
                    Say($"{sim.Name(Role.Body, happened.Body)} takes the coin after {happened.Time:F1} s");
                    sim.RemoveItem(coin);
                }
        }
    }

    static void TossBall(Sim sim)
    {
        uint ball = sim.Spawn(Role.Body, "{position: [0, -10.5, 0], radius: 0.5}");
        var toss = new Vec3(0, -10, 0);
        var path = new ShotPoint[61];
        sim.Preview(ball, toss, 1, path);
        sim.Shoot(ball, toss);
        for (int tick = 0; tick < 60; tick++)
            sim.Step();
        Say($"the ball was foreseen at {path[60].Position.Y:F2}, and is at {sim.Body(ball).Position.Y:F2}");
    }

    static void Main()
    {
        using (var world = World.Parse(Level, null, "gravity.g=10"))
        using (var sim = Sim.Start(world))
        {
            uint hero = sim.Find(Role.Body, "hero");
            byte[] start = sim.Save();
            WalkToCoin(sim, hero);
            sim.Restore(start);
            Say($"rewound, the hero is at {sim.Body(hero).Position.Y:F2}, seen at {sim.Viewpoint.Fov} degrees");
            TossBall(sim);
        }
    }
}
