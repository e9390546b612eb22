using System.Runtime.CompilerServices;

static class LongGameTests
{
    const int Crowd = 10000;

    public static void AShiftMovesActorsWallsAndMemories()
    {
        using var yard = new Yard();
        World world = yard.World;
        yard.Run(1);
        OccluderId wall = yard.AddWall();
        yard.Run(0.1);
        world.Shift(new Vec3(-1000, 0, 500));
        yard.Run(0.1);
        Equal(new Vec3(-1000, 0, 500), world.GetActor(yard.Guard).Position);
        Equal(new Vec3(-995, 0, 500), world.GetOccluder(wall).Position);
        Equal((new Vec3(-990, 0, 500), false), (yard.Record.Position, yard.Record.Visible));
        ulong before = world.GetHash();
        Refused(Status.Invalid, "offset", () => world.Shift(new Vec3(double.NaN, 0, 0)));
        Equal(before, world.GetHash());
    }

    public static void AHandlerMayTrimWithoutLosingEvents()
    {
        using var yard = new Yard();
        RaiseABurst(yard);
        ActorId[] guards = [.. Enumerable.Range(1, 100).Select(i => yard.AddGuard(new Vec3(0, 0, i * 0.01)))];
        var observers = new List<ActorId>();
        yard.World.Sensed += e =>
        {
            yard.World.Trim();
            Equal("eyes", yard.World.TextOf(e.Name));
            observers.Add(e.Observer);
        };
        yard.World.Step(0.1);
        Same(observers.Order(), [.. guards.Order()]);
    }

    public static void ATrimGivesBackTheRoomOfABurst() => AssertFreesABurst(yard => yard.World.Trim());

    public static void CalmStepsGiveBackTheRoomOfABurst() => AssertFreesABurst(yard => yard.Run(15));

    static void AssertFreesABurst(Action<Yard> act)
    {
        using var yard = new Yard();
        RaiseABurst(yard);
        long before = GC.GetTotalMemory(forceFullCollection: true);
        act(yard);
        long freed = before - GC.GetTotalMemory(forceFullCollection: true);
        True(freed > Crowd * Unsafe.SizeOf<PerceptionEvent>(), $"{freed} bytes is the room of {Crowd} events");
    }

    // A crowd sees the thief, and leaves.
    static void RaiseABurst(Yard yard)
    {
        ActorId[] crowd = [.. Enumerable.Range(0, Crowd).Select(_ => yard.AddGuard(default))];
        yard.World.Step(0.1);
        True(yard.World.Events.Length >= Crowd);
        foreach (ActorId guard in crowd)
            yard.World.DestroyActor(guard);
        yard.Run(0.2);
    }
}
