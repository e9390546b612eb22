/// <summary>Lamps, smoke, wariness and squads.</summary>
static class NightTests
{
    public static void ALampLightsTheThiefUntilItIsShadedOrPutOut()
    {
        using var yard = new Yard();
        World world = yard.World;
        world.Ambient = 0.1;
        LampId lamp = world.CreateLamp(new LampDef { Name = "bulb", Position = new Vec3(4, 1, 0) });
        Equal(("bulb", null), (world.GetLamp(lamp).Name, world.GetLamp(lamp).Direction));
        Near(0.6, world.GetLightAt(new Vec3(9, 1, 0)));
        LampReport report = world.ExplainLamps(yard.Thief).Single();
        Equal(lamp, report.Lamp);
        Near(world.Ambient + report.Light, world.GetLight(yard.Thief));

        OccluderId wall = yard.AddWall();
        Equal((ulong)wall, world.ExplainLamps(yard.Thief).Single().Blocker);
        world.PlaceLamp(lamp, new Vec3(16, 1, 0));
        world.SetLampIntensity(lamp, 0.5);
        Near(0.1 + report.Light / 2, world.GetLight(yard.Thief));
        Equal(true, world.Draw().Any(drawing => drawing.Kind == DrawKind.Lamps));
        world.EnableLamp(lamp, false);
        Near(0.1, world.GetLight(yard.Thief));
        world.DestroyLamp(lamp);
        Throws<WaryException>("lamp", () => world.GetLamp(lamp));
    }

    public static void ATorchFollowsItsCarrier()
    {
        using var yard = new Yard();
        yard.World.Ambient = 0;
        LampId torch = yard.World.CreateLamp(new LampDef { Carrier = yard.Guard, Fov = 30, Range = 20 });
        Equal(true, yard.World.GetLight(yard.Thief) > 0.4);
        LampDef def = yard.World.GetLamp(torch);
        def.Range = 5;
        yard.World.UpdateLamp(torch, def);
        Near(0, yard.World.GetLight(yard.Thief));
    }

    public static void SmokeHidesByItsDepth()
    {
        using var yard = new Yard();
        yard.World.CreateOccluder(new OccluderDef
        {
            Position = new Vec3(5, 0, 0),
            HalfExtents = new Vec3(1, 9, 9),
            PassesSightPerMeter = 0.5,
        });
        Vec3[] places = { new(10, 0, 0), new(-10, 0, 0) };
        double[] own = new double[2], team = new double[2];
        double height = yard.World.GetActor(yard.Guard).Eye.Up;
        yard.World.GetView(yard.Guard, places, own, height);
        yard.World.GetTeamView("guards", places, team, height);
        Near(0.25, own[0]);
        Equal((0.0, true), (own[1], own.SequenceEqual(team)));
    }

    public static void AnAlarmMakesATeamWary()
    {
        using var yard = new Yard(profile => profile.Wariness = new WarinessDef { Acuity = 2 });
        yard.World.SetTeamWariness("guards", 1);
        yard.World.SetWariness(yard.Guard, floor: 1);
        yard.Run(0.5);
        Near(0.5, yard.Record.Awareness);
        Record known = yard.World.GetTeamRecords("guards").Single();
        Equal((yard.Guard, yard.Thief), (known.Observer, known.Target));
    }
}
