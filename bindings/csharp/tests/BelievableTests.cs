static class BelievableTests
{
    public static void EventsCarryTheStimulusAndUserData()
    {
        using var yard = new Yard(def =>
        {
            def.Senses[1].StimulusEvents = true;
            def.Senses[1].TagWeights["rain"] = 0;
        });
        World world = yard.World;
        ActorId cat = world.CreateActor(new ActorDef { Position = new Vec3(-5, 0, 0), UserData = 42 });
        var seen = new List<string>();
        world.StimulusReceived += e => seen.Add($"{world.TextOf(e.Tag)} {e.Position.X} {e.Strength} {e.TargetData}");
        world.Forgotten += e => seen.Add($"forgot {e.TargetData}");
        world.ReportNoise(cat, radius: 20, tag: "rain");
        world.ReportNoise(cat, radius: 20, tag: "meow");
        yard.Run(0.1);
        world.DestroyActor(cat);
        yard.Run(0.1);
        Same(seen, "meow -5 0.75 42", "forgot 42");
    }

    public static void OneRecordIsRelayedAlone()
    {
        using var yard = new Yard();
        ActorId ally = yard.AddGuard(new Vec3(-100, 0, 0)), other = yard.AddThief(new Vec3(10, 0, 2));
        yard.Run(1);
        yard.World.Relay(yard.Guard, target: other);
        yard.Run(0.1);
        Equal(true, yard.World.GetRecord(ally, other).Known);
        Equal(false, yard.World.GetRecord(ally, yard.Thief).Known);
    }

    public static void ANoiseWithoutASourceIsExplained()
    {
        using var yard = new Yard();
        ActorId behind = yard.AddThief(new Vec3(-10, 0, 0));
        yard.World.ReportNoise(position: new Vec3(0, 0, 5), radius: 20);
        yard.Run(0.1);
        Equal(0.75, yard.World.ExplainSenses(yard.Guard, default)[1].Raw);
        Equal(true, double.IsNaN(yard.World.ExplainSenses(yard.Guard, behind)[0].Lit));
    }

    public static void AnEyeAboveTheCeilingIsWarnedOf()
    {
        using var yard = new Yard();
        Equal(false, yard.World.CheckEye(yard.Guard).HasValue);
        yard.World.CreateOccluder(
            new OccluderDef { Position = new Vec3(0, 1.2, 0), HalfExtents = new Vec3(5, 0.1, 5) });
        Equal("buried_eye", yard.World.CheckEye(yard.Guard).Value.Code.Word());
    }
}
