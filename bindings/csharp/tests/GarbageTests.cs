static class GarbageTests
{
    public static void ASteadyFrameAllocatesNothing()
    {
        using var yard = new Yard(
            profile =>
            {
                profile.Senses.Add(new SenseDef(SenseType.Custom) { Name = "radar", Mode = SenseMode.None });
                profile.Selectors.Add(new SelectorDef { Name = "enemy", Tests = { new TestDef { Test = "grudge" } } });
            },
            world =>
            {
                world.RegisterTest("grudge", (observer, _) => world.GetAttribute(observer, "loot"));
                world.RegisterSense("radar", (observer, sense) =>
                    world.ReportStimulus(observer, sense, position: new Vec3()));
            });
        World world = yard.World;
        ActorId[] guards =
            [yard.Guard, .. Enumerable.Range(1, 300).Select(i => yard.AddGuard(new Vec3(0, 0, i * 0.01)))];
        var choices = new Choice[guards.Length];
        var facts = new Fact[guards.Length];
        var records = new Record[guards.Length];
        var candidates = new Candidate[4];
        var drawings = new Drawing[64];
        OccluderId door = yard.AddWall();
        using var checkpoint = new Checkpoint(world);
        int events = 0, rays = 0;
        world.Sensed += e => events += world.TextOf(e.Name) == "eyes" ? 1 : 0;
        world.SetRays(batch => rays += batch.Length);
        world.SetThreads(2);

        // The thief steps in and out of the cones, so that events keep coming.
        void Frames(int count)
        {
            for (int i = 0; i < count; i++)
            {
                Span<ActorPose> poses = [new(yard.Thief, new Vec3(i % 2 == 0 ? 10 : -10, 0, 0), new Vec3(1, 0, 0))];
                world.SetPoses(poses);
                world.Move(yard.Guard, facing: new Vec3(1, 0, 0));
                world.Set(yard.Thief, ActorProperty.Light, 0.5);
                world.SetAttribute(yard.Thief, "loot", i);
                world.PlaceOccluder(door, new Vec3(5, 0, i));
                world.ReportNoise(yard.Thief, tag: "step");
                world.ReportHit(yard.Guard, yard.Thief);
                world.ReportScent(yard.Thief);
                world.RelayTo(yard.Guard, guards.AsSpan(1, 2));
                world.SetFact(yard.Guard, "mine", i);
                world.Step(0.1);
                world.GetChoices(guards, "enemy", choices);
                world.GetFacts(guards, "stage", facts);
                world.GetRecordsAbout(yard.Thief, records);
                world.GetCandidates(yard.Guard, "enemy", candidates);
                world.Predict(yard.Guard, yard.Thief, 1, 1);
                world.Draw(drawings, observer: yard.Guard);
                checkpoint.Take();
                checkpoint.Restore();
            }
        }

        Frames(20);
        (events, rays) = (0, 0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frames(100);
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        Equal(50 * guards.Length, events);
        True(rays > events);
    }
}
