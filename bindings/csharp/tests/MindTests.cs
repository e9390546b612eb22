static class MindTests
{
    public static void TheHostMovesMeters()
    {
        using var yard = new Yard();
        World world = yard.World;
        Equal(null, world.Predict(yard.Guard, yard.Thief, 1, 1));
        world.IncreaseAwareness(yard.Guard, yard.Thief, 0.9, max: 0.6, position: new Vec3(1, 0, 2));
        Equal((0.6, Stage.Alerted, new Vec3(1, 0, 2)),
            (yard.Record.Awareness, yard.Record.Stage, yard.Record.Position));
        world.DecreaseAwareness(yard.Guard, yard.Thief, 0.5);
        Near(0.1, yard.Record.Awareness);
        world.SetAwareness(yard.Guard, yard.Thief, 1);
        Equal(Stage.Aware, world.GetRecordsAbout(yard.Thief).Single().Stage);
        world.Forget(yard.Guard);
        True(!yard.Record.Known);
        world.Track(yard.Guard, yard.Thief);
        True(yard.Record.Tracked && yard.Record.EvidenceTime == null);
        world.Untrack(yard.Guard, yard.Thief);
        True(!yard.Record.Known);
    }

    public static void APositionIsPredicted()
    {
        using var yard = new Yard();
        yard.World.Move(yard.Thief, velocity: new Vec3(0, 0, 2));
        yard.Run(0.1);
        Equal((new Vec3(10, 0, 6), 6.0), yard.World.Predict(yard.Guard, yard.Thief, ahead: 5, limit: 3));
    }

    public static void WordIsRelayed()
    {
        using var yard = new Yard();
        World world = yard.World;
        ActorId near = yard.AddGuard(new Vec3(-40, 0, 0)), far = yard.AddGuard(new Vec3(-90, 0, 0));
        world.SetAwareness(yard.Guard, yard.Thief, 0.8);
        world.RelayTo(yard.Guard, []);
        True(!world.GetRecord(near, yard.Thief).Known);
        world.Relay(yard.Guard, radius: 50, fidelity: 0.5);
        Equal((0.4, yard.Guard),
            (world.GetRecord(near, yard.Thief).Awareness, world.GetRecord(near, yard.Thief).ToldBy));
        world.RelayTo(yard.Guard, [far], delay: 1);
        yard.Run(0.5);
        True(!world.GetRecord(far, yard.Thief).Known);
        yard.Run(1);
        Near(0.8, world.GetRecord(far, yard.Thief).Awareness);
    }

    public static void WordCanGoOnlyToTheNearestAndOnlyAsNews()
    {
        using var yard = new Yard();
        World world = yard.World;
        ActorId far = yard.AddGuard(new Vec3(-90, 0, 0)), near = yard.AddGuard(new Vec3(-40, 0, 0));
        var told = new List<ActorId>();
        world.Relayed += e => told.Add(e.Observer);
        world.SetAwareness(yard.Guard, yard.Thief, 0.8, new Vec3(10, 0, 0));
        world.Relay(yard.Guard, maxRecipients: 1);
        world.Relay(yard.Guard, maxRecipients: 1, newsOnly: true);
        world.RelayTo(yard.Guard, [near], newsOnly: true);
        world.Step(0.1);
        Same(told, near);
        True(!world.GetRecord(far, yard.Thief).Known);
        Refused(Status.Invalid, "max_recipients", () => world.Relay(yard.Guard, maxRecipients: -1));
    }

    public static void TheFirstReleasesRelaySignaturesRemain()
    {
        using var yard = new Yard();
        ActorId ally = yard.AddGuard(new Vec3(-40, 0, 0));
        yard.World.SetAwareness(yard.Guard, yard.Thief, 0.8);
        // A delegate binds only to an exact signature, as a compiled assembly does.
        Action<ActorId, double?, double?, double?> relay = yard.World.Relay;
        RelayToList relayTo = yard.World.RelayTo;
        relay(yard.Guard, 50, null, 0.25);
        Near(0.2, yard.World.GetRecord(ally, yard.Thief).Awareness);
        relayTo(yard.Guard, [ally], null, 0.5);
        Near(0.4, yard.World.GetRecord(ally, yard.Thief).Awareness);
    }

    delegate void RelayToList(ActorId from, ReadOnlySpan<ActorId> to, double? delay, double? fidelity);

    public static void SelectorsRankAndChoose()
    {
        using var yard = new Yard(profile => profile.Selectors =
        [
            new SelectorDef { Name = "enemy", Tests = { new TestDef { Test = "distance", Factor = -1 } } },
            new SelectorDef { Name = "mark", Method = SelectorMethod.Manual },
        ]);
        ActorId nearer = yard.AddThief(new Vec3(6, 0, 0));
        yard.Run(2);
        Choice choice = yard.World.GetChoice(yard.Guard, "enemy");
        Equal((nearer, true, true), (choice.Target, choice.Visible, choice.Engage));
        Candidate[] ranked = yard.World.GetCandidates(yard.Guard, "enemy");
        Same(ranked.Select(candidate => candidate.Target), nearer, yard.Thief);
        Near(6, ranked[0].ValuesAt(0));
        Near(0.8, ranked[0].ContributionsAt(0));
        Throws<ArgumentOutOfRangeException>("index", () => ranked[0].ValuesAt(Limits.MaxTests));

        Same(yard.World.ExplainSelectors(yard.Guard).Select(report => report.Verdict), Verdict.Best, Verdict.Manual);
        yard.World.Select(yard.Guard, "mark", yard.Thief);
        Equal(yard.Thief, yard.World.GetChoice(yard.Guard, "mark").Target);
    }

    public static void TheBlackboardIsReadAndWritten()
    {
        using var yard = new Yard();
        World world = yard.World;
        True(world.GetFact(yard.Guard, "ears.position").IsNull && world.GetFact(yard.Guard, "never set").IsNull);
        Refused(Status.StaleId, "observer", () => world.GetFact((ActorId)99, "never set"));
        yard.Run(1.2);
        Equal(Stage.Alerted, world.GetFact(yard.Guard, "stage").Stage);
        Equal(yard.Thief, world.GetFact(yard.Guard, "focus.target").Id);
        Equal(Relation.Hostile, world.GetFact(yard.Guard, "eyes.relation").Relation);
        True(world.GetFact(yard.Guard, "is_alerted").Flag && !world.GetFact(yard.Guard, "is_aware").Flag);

        Fact[] values =
            [true, 0, 2.5, new Vec3(1, 2, 3), Stage.Aware, Relation.Neutral, yard.Thief, world.Intern("x"), default];
        foreach (Fact value in values)
        {
            world.SetFact(yard.Guard, "mine", value);
            Equal(value, world.GetFact(yard.Guard, "mine"));
            Equal(!value.IsNull, world.GetFactKeys(yard.Guard).Select(world.TextOf).Contains("mine"));
        }
        Same(values[..6].Select(value => value.ToString()), "true", "0", "2.5", "(1, 2, 3)", "aware", "neutral");
        Refused(Status.Invalid, "stage", () => world.SetFact(yard.Guard, "stage", 1));
    }

    public static void DecisionsAreExplained()
    {
        using var yard = new Yard();
        yard.Run(0.5);
        MeterReport meter = yard.World.ExplainMeter(yard.Guard, yard.Thief);
        Equal((Trend.Rising, Stage.Alerted), (meter.Trend, meter.NextStage));
        Near(0.5, meter.SecondsToNext);

        OccluderId wall = yard.AddWall();
        yard.Run(0.1);
        SenseReport eyes = yard.World.ExplainSenses(yard.Guard, yard.Thief)[0];
        Equal((Reason.Occluded, (ulong)wall), (eyes.Reason, eyes.Blocker));
        Contains("crate", eyes.Text);
        string all = yard.World.Explain(yard.Guard, yard.Thief);
        Contains(eyes.Text, all);
        Contains(yard.World.ExplainSelectors(yard.Guard)[0].Text, all);
        True(!all.Contains('\0'));
    }

    public static void ExposureAndDrawings()
    {
        using var yard = new Yard();
        var seconds = new double[2];
        yard.World.GetExposure(yard.Thief, Stage.Alerted, [new Vec3(5, 0, 0), new Vec3(-5, 0, 0)], seconds);
        Near(1, seconds[0]);
        Equal(double.PositiveInfinity, seconds[1]);

        Drawing cone = yard.World.Draw(DrawKind.Cones).Single();
        Equal((DrawForm.Cone, 30.0, 120.0, yard.Guard), (cone.Form, cone.Radius, cone.Fov, cone.Observer));
        Same(yard.World.Draw(DrawKind.Cones, yard.Guard, linesOnly: true).Select(line => line.Form).Distinct(),
            DrawForm.Line);
    }
}
