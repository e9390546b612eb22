static class WorldTests
{
    public static void SettingsReachTheLibrary()
    {
        using var world = new World(new WorldDef { Up = UpAxis.Z, UnitsPerMeter = 100, LeftHanded = true, Seed = 7 });
        WorldDef settings = world.GetSettings();
        Equal((UpAxis.Z, 100.0, true, 7UL), (settings.Up, settings.UnitsPerMeter, settings.LeftHanded, settings.Seed));
        world.Step(0.25);
        world.Step(0);
        Equal((0.25, 1UL), (world.Time, world.Steps));
        Refused(Status.Invalid, "units_per_meter", () => new World(new WorldDef { UnitsPerMeter = 0 }));
    }

    public static void MistakesThrowWithTheLibrarysMessage()
    {
        using var yard = new Yard();
        World world = yard.World;
        Refused(Status.Invalid, "dt", () => world.Step(-1));
        Refused(Status.Invalid, "camouflage", () => world.CreateActor(new ActorDef { Camouflage = 2 }));
        Refused(Status.Invalid, "NULL", () => world.CreateActor(null));
        Refused(Status.NotFound, "eyez", () => world.EnableSense(yard.Guard, "eyez", false));
        Refused(Status.Invalid, "255", () => world.Intern(new string('x', 256)));
        Throws<ArgumentException>("null character", () => world.CreateActor(new ActorDef { Team = "a\0b" }));
        Throws<ArgumentException>("room for 0", () => world.GetChoices([yard.Guard], "focus", []));
        world.DestroyActor(yard.Thief);
        Refused(Status.StaleId, "actor", () => world.Move(yard.Thief, new Vec3()));
        Same(world.GetActors(), yard.Guard);
    }

    public static void ADisposedWorldIsNotTouched()
    {
        var yard = new Yard();
        using var checkpoint = new Checkpoint(yard.World);
        yard.Dispose();
        yard.Dispose();
        Throws<ObjectDisposedException>("World", () => yard.World.Step(1));
        Throws<ObjectDisposedException>("World", () => yard.World.Exists(yard.Guard));
        Throws<ObjectDisposedException>("World", checkpoint.Take);
    }

    public static void NamesAreUtf8()
    {
        using var world = new World();
        NameId name = world.Intern("garde.é守🙂");
        Equal(name, world.Intern("garde.é守🙂"));
        Equal("garde.é守🙂", world.TextOf(name));
        Equal("", world.TextOf(NameId.None));
    }

    public static void AnActorIsReadBackAndChanged()
    {
        using var world = new World();
        ActorId actor = world.CreateActor(new ActorDef
        {
            UserData = ulong.MaxValue,
            Eye = 1.2,
            Points = { 0.5, new Offset(1, 2, 3) },
            Tags = { "pickup.health", "shiny" },
            Attributes = { ["health"] = 40 },
        });
        ActorDef def = world.GetActor(actor);
        Equal((1.2, 3.0, 40.0, (double?)null), (def.Eye.Up, def.Points[1].Right, def.Attributes["health"], def.Light));
        Same(def.Tags, "pickup.health", "shiny");
        Equal(ulong.MaxValue, world.GetUserData(actor));
        True(world.HasTag(actor, "pickup") && !world.HasTag(actor, "weapon"));

        def.Tags.Clear();
        world.UpdateActor(actor, def);
        True(!world.HasTag(actor, "pickup"));
        world.Set(actor, ActorProperty.Light, 0.25);
        world.Set(actor, ActorProperty.Perceivable, false);
        Equal((0.25, false), (world.GetActor(actor).Light.Value, world.GetActor(actor).Perceivable));
        world.Set(actor, ActorProperty.Light, null);
        Equal(null, world.GetActor(actor).Light);

        world.SetAttribute(actor, "ammo", 3);
        world.SetAttribute(actor, "health", null);
        Equal(3, world.GetAttribute(actor, "ammo"));
        True(world.GetAttribute(actor, "health") == null && world.GetAttribute(actor, "never set") == null);
    }

    public static void PosesGoInBatches()
    {
        using var yard = new Yard();
        World world = yard.World;
        world.SetPoses([new(yard.Guard, new Vec3(1, 2, 3), new Vec3(0, 0, 1)),
            new(yard.Thief, new Vec3(4, 2, 3), new Vec3(1, 0, 0))]);
        world.Move(yard.Guard, velocity: new System.Numerics.Vector3(7, 8, 9));
        ActorPose pose = world.GetPose(yard.Guard);
        Equal((new Vec3(1, 2, 3), new Vec3(0, 0, 1), new Vec3(7, 8, 9)), (pose.Position, pose.Facing, pose.Velocity));
        Same(world.GetActorsNear(new Vec3(5, 2, 3), 2), yard.Thief);
        var one = new ActorId[1];
        Equal((2, yard.Guard), (world.GetActors(one), one[0]));
    }

    public static void RelationsCanBeOverridden()
    {
        using var yard = new Yard();
        Equal((Relation.Hostile, 1.0), yard.World.GetRelation(yard.Guard, yard.Thief));
        yard.World.SetRelation(
            new RelationDef { FromTeam = "guards", ToActor = yard.Thief, Relation = Relation.Neutral, Gain = 0.2 });
        yard.Run(1);
        Equal((Relation.Neutral, 0.2), yard.World.GetRelation(yard.Guard, yard.Thief));
        Near(0.1, yard.Record.Awareness);
    }

    public static void ARayBudgetDefersPairs()
    {
        using var yard = new Yard();
        yard.AddThief(new Vec3(12, 0, 1));
        yard.World.SetRayBudget(1);
        yard.Run(0.1);
        Counters counters = yard.World.GetCounters();
        Equal((1UL, 1UL, 3UL, 1UL), (counters.Rays, counters.Deferred, counters.Actors, counters.Observers));
    }

    public static void ASaveAndACheckpointRunOnTheSame()
    {
        using var yard = new Yard();
        using var checkpoint = new Checkpoint(yard.World);
        yard.Run(0.5);
        byte[] save = yard.World.Save();
        checkpoint.Take();
        yard.Run(1);
        ulong later = yard.World.GetHash();

        checkpoint.Restore();
        True(yard.World.GetHash() != later);
        yard.Run(1);
        Equal(later, yard.World.GetHash());

        using var other = new Yard();
        other.World.Load(save);
        other.Run(1);
        Equal(later, other.World.GetHash());
        save[40] ^= 1;
        Refused(Status.BadData, "save", () => other.World.Load(save));
        Equal(later, other.World.GetHash());
    }
}
