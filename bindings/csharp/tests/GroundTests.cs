/// <summary>Floors, routes, and sound that goes round corners.</summary>
static class GroundTests
{
    static OccluderId AddWall(World world, double from, double to, bool door = false) =>
        world.CreateOccluder(new OccluderDef
        {
            Shape = Shape.Wall, From = new Vec3(5, 0, from), To = new Vec3(5, 0, to),
            Door = door, PassesSound = door ? 0.5 : 0,
        });

    static OccluderId AddWallWithDoor(World world)
    {
        AddWall(world, -900, 2);
        AddWall(world, 3, 900);
        return AddWall(world, 2, 3, door: true);
    }

    public static void ANoiseComesThroughADoor()
    {
        using var yard = new Yard(profile => profile.Senses[1].Paths = true);
        World world = yard.World;
        OccluderId door = AddWallWithDoor(world);
        world.ReportNoise(source: yard.Thief);
        yard.Run(0.1);
        SenseReport report = world.ExplainSenses(yard.Guard, yard.Thief)[1];
        Equal((true, 0.5), (report.CameRound, report.WayPasses));
        Near(0.5 * (1 - report.WayCounted.Value / 20), report.Raw);
        Equal(null, world.ExplainSenses(yard.Guard, yard.Thief)[0].WayLength);
        Waypoint[] way = world.ExplainWay(yard.Guard, "ears", yard.Thief);
        Equal(true, way.Any(point => point.Door == door));
        Equal(way.Length - 1, world.Draw().Count(drawing => drawing.Kind == DrawKind.Ways));
    }

    public static void AShoutStopsWhereARadioDoesNot()
    {
        using var yard = new Yard();
        yard.Run(1);
        ActorId ally = yard.AddGuard(new Vec3(8, 0, -20));
        AddWall(yard.World, -900, 900);
        yard.World.Shout(yard.Guard, 40);
        Equal(false, yard.World.GetRecord(ally, yard.Thief).Known);
        yard.World.Relay(yard.Guard, 40);
        Equal(true, yard.World.GetRecord(ally, yard.Thief).Known);
    }

    public static void RoutesTakeDoorsAndLinks()
    {
        using var world = new World();
        OccluderId door = AddWallWithDoor(world);
        Vec3 beyond = new(10, 0, 0);
        var points = new Waypoint[8];
        Equal(RouteOutcome.Found, world.FindRoute(default, beyond, points, out int count).Outcome);
        Equal(true, points[..count].Any(point => point.Door == door));
        Equal("too_far", world.FindRoute(default, beyond, 10).Outcome.Word());

        LinkId vent = world.CreateLink(new LinkDef { From = new Vec3(4, 0, 0), To = new Vec3(6, 0, 0) });
        Near(10, world.FindRoute(default, beyond, points, out _).Distance);
        Equal(vent, points[1].Link);
        LinkDef def = world.GetLink(vent);
        def.ExtraLength = 0.25;
        world.UpdateLink(vent, def);
        Near(10.25, world.FindRoute(default, beyond).Distance);
        world.EnableLink(vent, false);
        Equal(true, world.FindRoute(default, beyond).Distance > 10.7);
        world.DestroyLink(vent);
        Throws<WaryException>("link", () => world.GetLink(vent));
    }

    public static void TheGroundHasSettingsFloorsAndACap()
    {
        using var world = new World();
        world.SetGround(new GroundDef { Plane = 2 });
        Equal((2, 0.5), (world.GetGround().Plane, world.GetGround().CellSize));
        Equal(new Vec3(0, 2, 0), world.FindFloor(new Vec3(0, 9, 0)));
        Equal(null, world.FindFloor(new Vec3(0, -9, 0)));
        AddWall(world, -90, 90);
        world.BuildGround();
        Equal(true, world.GetGroundUsage().Tiles > 5);
        world.SetGroundMemory(0);
        Throws<WaryException>("cap", () => world.BuildGround(default, new Vec3(1, 0, 1)));
    }
}
