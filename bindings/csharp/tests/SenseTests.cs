using System.Numerics;

static class SenseTests
{
    public static void ANoiseIsHeardThroughAWall()
    {
        using var yard = new Yard();
        yard.AddWall();
        yard.World.ReportNoise(yard.Thief, loudness: 0.8, radius: 40, tag: "step", maxAwareness: 0.25, duration: 2);
        yard.Run(1);
        Entry entry = yard.World.GetEntry(yard.Guard, yard.Thief, "ears");
        Near(0.8 * (1 - 10.0 / 40) * 0.5, entry.Strength);
        Equal((true, "step"), (entry.InContact, yard.World.TextOf(entry.Tag)));
        Near(0.25, yard.Record.Awareness);
    }

    public static void ANoiseNeedsNoSourceButMustBeatTheDin()
    {
        using var yard = new Yard();
        yard.World.DestroyActor(yard.Thief);
        yard.World.SetDin(0.9);
        yard.World.ReportNoise(position: new Vec3(-5, 0, 0));
        yard.Run(0.1);
        Equal(0, yard.World.GetRecordsOf(yard.Guard).Length);

        yard.World.SetDin(0);
        string evidence = null;
        yard.World.EvidenceFound += e => evidence = yard.World.TextOf(e.Name);
        yard.World.ReportNoise(position: new Vec3(-5, 0, 0), evidence: "glass");
        yard.Run(0.1);
        Record record = yard.World.GetRecordsOf(yard.Guard).Single();
        Equal((1, Ids.Unknown(1), new Vec3(-5, 0, 0)), (record.Target.UnknownNumber(), record.Target, record.Position));
        Equal("glass", evidence);
    }

    public static void AHitAlarmsAtOnce()
    {
        using var yard = new Yard();
        yard.World.ReportHit(yard.Guard, yard.Thief, amount: 30, position: new Vec3(1, 2, 3), tag: "arrow");
        yard.Run(0.1);
        Entry entry = yard.World.GetEntry(yard.Guard, yard.Thief, "pain");
        Equal((30.0, new Vec3(1, 2, 3), "arrow"), (entry.Strength, entry.Position, yard.World.TextOf(entry.Tag)));
        Equal(Stage.Aware, yard.Record.Stage);
    }

    public static void ATrailIsFollowed()
    {
        using var yard = new Yard();
        Equal(null, yard.World.NextOnTrail(yard.Guard, "nose", yard.Thief));
        yard.World.ReportScent(yard.Thief, new Vec3(1.5, 0, 0), intensity: 0.5, radius: 2, lifetime: 1);
        yard.Run(0.1);
        yard.World.ReportScent(yard.Thief, new Vec3(6, 0, 0));
        yard.Run(0.1);
        Near(0.45, yard.World.GetEntry(yard.Guard, yard.Thief, "nose").Strength);
        Equal(new Vec3(6, 0, 0), yard.World.NextOnTrail(yard.Guard, "nose", yard.Thief).Value.Position);
        Refused(Status.NotFound, "focus", () => yard.World.NextOnTrail(yard.Guard, "focus", yard.Thief));
    }

    public static void ASenseCanBeSwitchedOff()
    {
        using var yard = new Yard();
        yard.World.EnableSense(yard.Guard, yard.World.Intern("eyes"), false);
        yard.Run(1);
        True(!yard.Record.Known);
    }

    public static void OccludersMoveTurnAndSwitch()
    {
        using var yard = new Yard();
        World world = yard.World;
        OccluderId wall = yard.AddWall();
        Equal((0.0, (ulong)wall), (Cast(world).Transmission, Cast(world).Blocker));
        Near(0.45, Cast(world).Fraction);
        world.PlaceOccluder(wall, rotation: Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2));
        Near(0.2, Cast(world).Fraction);
        world.PlaceOccluder(wall, new Vec3(6, 0, 0));
        Near(0.3, Cast(world).Fraction);

        OccluderDef def = world.GetOccluder(wall);
        def.PassesSight = 0.25;
        world.UpdateOccluder(wall, def);
        Equal(0.25, Cast(world).Transmission);
        world.EnableOccluder(wall, false);
        Equal(1, Cast(world).Transmission);
        world.DestroyOccluder(wall);
        Refused(Status.StaleId, "occluder", () => world.GetOccluder(wall));
    }

    public static void MeshesBlockWithOrWithoutIndices()
    {
        Vector3[] corners = [new(5, -9, -9), new(5, -9, 9), new(5, 9, 0)];
        foreach (int[] indices in new[] { null, new[] { 2, 1, 0 } })
        {
            using var world = new World();
            MeshId mesh = world.CreateMesh(corners, indices, "sail");
            OccluderId sail = world.CreateOccluder(new OccluderDef { Shape = Shape.Mesh, Mesh = mesh });
            Equal(0, Cast(world).Transmission);
            world.DestroyOccluder(sail);
            world.DestroyMesh(mesh);
            Throws<ArgumentException>("whole triangles", () => world.CreateMesh(corners, [0, 1]));
            Refused(Status.Invalid, "uses vertex", () => world.CreateMesh(corners, [0, 1, -1]));
        }
    }

    public static void ALightZoneDimsWhoeverIsInIt()
    {
        using var yard = new Yard();
        ZoneId zone = yard.World.CreateZone(
            new ZoneDef { Shape = Shape.Sphere, Position = new Vec3(10, 0, 0), Radius = 3, Level = 0.2 });
        yard.Run(1);
        Near(0.1, yard.Record.Awareness);
        ZoneDef def = yard.World.GetZone(zone);
        def.Level = 0.4;
        yard.World.UpdateZone(zone, def);
        yard.Run(1);
        Near(0.3, yard.Record.Awareness);
        yard.World.DestroyZone(zone);
        yard.Run(1);
        Near(0.8, yard.Record.Awareness);
    }

    static RayQuery Cast(World world)
    {
        RayQuery[] rays = [new() { From = new Vec3(0, 1, 0), To = new Vec3(10, 1, 0) }];
        world.CastRays(rays, findBlockers: true);
        return rays[0];
    }
}
