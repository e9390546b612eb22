using System.Runtime.CompilerServices;

static class CallbackTests
{
    public static void RegisteredFunctionsAreCalled()
    {
        using var yard = new Yard(
            profile =>
            {
                profile.Senses[0].Normalize = "halve";
                profile.Selectors.Add(new SelectorDef
                {
                    Name = "enemy",
                    Tests = { new TestDef { Test = "grudge" }, new TestDef { Test = "attribute", Name = "loot" } },
                });
                profile.Selectors.Add(new SelectorDef { Name = "last", Method = SelectorMethod.Query });
            },
            world =>
            {
                world.RegisterNormalizer("halve", value => value / 2);
                world.RegisterTest("grudge", (_, target) => world.GetPose(target).Position.X > 15 ? 7 : null);
                world.RegisterAttribute("loot", actor => world.GetPose(actor).Position.X);
                world.RegisterQuery("last", (_, targets, scores) =>
                {
                    for (int i = 0; i < targets.Length; i++)
                        scores[i] = world.GetPose(targets[i]).Position.X > 15 ? 3 : World.Reject;
                });
            });
        ActorId far = yard.AddThief(new Vec3(20, 0, 0));
        GC.Collect();
        yard.Run(1);
        Near(0.25, yard.Record.Awareness);
        Same(yard.World.GetCandidates(yard.Guard, "enemy").Select(c => (c.ValuesAt(0), c.ValuesAt(1))), (7, 20),
            (null, 10));
        Same(yard.World.GetCandidates(yard.Guard, "last").Select(c => c.Rejection), Rejection.None, Rejection.Query);
        Equal((far, 3.0),
            (yard.World.GetChoice(yard.Guard, "last").Target, yard.World.GetChoice(yard.Guard, "last").Score));
    }

    public static void ACustomSenseReportsInTheSameStep()
    {
        using var yard = new Yard(
            profile => profile.Senses = [new SenseDef(SenseType.Custom) { Name = "radar" }],
            world => world.RegisterSense("radar", (observer, sense) =>
            {
                foreach (ActorId actor in world.GetActorsNear(default, 50).Where(actor => actor != observer))
                    world.ReportStimulus(observer, sense, actor, strength: 0.4, tag: "blip");
                world.SetFact(observer, "sweeps", world.GetFact(observer, "sweeps").Number + 1);
            }));
        yard.Run(1);
        Near(0.2, yard.Record.Awareness);
        Equal(10, yard.World.GetFact(yard.Guard, "sweeps").Number);
    }

    public static void TheHostAnswersRays()
    {
        using var yard = new Yard();
        yard.World.SetRays(rays =>
        {
            foreach (ref RayQuery ray in rays)
            {
                Equal((yard.Guard, yard.Thief, RayPurpose.Sight), (ray.Observer, ray.Target, ray.Purpose));
                Near(1.6, ray.From.Y);
                ray.Transmission = 0.2;
            }
        });
        yard.Run(1);
        Near(0.1, yard.Record.Awareness);
        yard.World.SetRays(null);
        yard.Run(1);
        Near(0.6, yard.Record.Awareness);
    }

    public static void TheFirstExceptionComesOutOfTheStep()
    {
        using var yard = new Yard(
            profile => profile.Senses.Add(new SenseDef(SenseType.Custom) { Name = "radar" }),
            world => world.RegisterSense("radar", (_, _) => { }));
        yard.AddGuard(new Vec3(0, 0, 1));
        int calls = 0, sensed = 0;
        yard.World.Sensed += _ => sensed++;
        yard.World.RegisterSense("radar", (observer, _) =>
        {
            // This call must not throw the exception of the observer before.
            yard.World.GetPose(observer);
            throw new FormatException($"call {++calls}");
        });
        Throws<FormatException>("call 1", () => yard.World.Step(0.5));
        Equal((2, 2, 0.5), (calls, sensed, yard.World.Time));
        Near(0.25, yard.Record.Awareness);
    }

    public static void ACallbackCannotChangeOrDisposeItsWorld()
    {
        using var yard = new Yard();
        Action[] mistakes =
            [yard.Dispose, () => yard.World.Step(1), () => yard.World.SetRays(null), () => yard.World.SetThreads(2)];
        foreach (Action mistake in mistakes)
        {
            yard.World.SetRays(_ => mistake());
            Refused(Status.Busy, "", () => yard.Run(0.1));
        }
        Near(0.2, yard.Record.Awareness);
    }

    public static void FunctionsAreLetGo()
    {
        var world = new World();
        WeakReference replaced = Register(world), current = Register(world);
        GC.Collect();
        True(!replaced.IsAlive && current.IsAlive);
        world.Dispose();
        GC.Collect();
        True(!current.IsAlive);
    }

    public static void ThreadsDoNotChangeTheResult()
    {
        int batches = 0;
        ulong alone = Crowd(_ => { });
        Equal(alone, Crowd(world => world.SetThreads(3)));
        Equal(alone, Crowd(world => world.SetScheduler(jobs => Parallel.For(0, jobs.Count, jobs.Run), 4)));
        Equal(alone, Crowd(world => world.SetScheduler(_ => batches++, 4)));
        True(batches > 0);
        Equal(alone, Crowd(world =>
        {
            world.SetScheduler(_ => throw new Exception("replaced, so never called"), 2);
            world.SetThreads(2);
            world.SetThreads(1);
            Refused(Status.Invalid, "0 threads", () => world.SetThreads(0));
        }));
    }

    static ulong Crowd(Action<World> setup)
    {
        using var yard = new Yard(setup: setup);
        for (int i = 0; i < 1000; i++)
        {
            yard.AddGuard(new Vec3(i % 40 * 9, 0, i / 40 * 9));
            yard.AddThief(new Vec3(i % 40 * 9 + 4, 0, i / 40 * 9));
        }
        yard.Run(0.5);
        return yard.World.GetHash();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Register(World world)
    {
        var factors = new double[1];
        world.RegisterNormalizer("scale", value => value * factors[0]);
        return new WeakReference(factors);
    }
}
