static class EventTests
{
    public static void EachKindHasItsOwnEvent()
    {
        using var yard = new Yard(def =>
        {
            def.Senses[0].NoticesAbsence = def.Senses[1].StimulusEvents = true;
            def.Search = new SearchDef { Duration = 5 };
            def.Places.Add(new PlaceDef { Name = "spot" });
        });
        World world = yard.World;
        ActorId ally = yard.AddGuard(new Vec3(-100, 0, 0));
        world.CreateActor(
            new ActorDef { Item = true, Evidence = "body", Tampered = true, Position = new Vec3(3, 0, 3) });
        var raised = new HashSet<PerceptionEventType>();
        Action<PerceptionEvent> Expect(PerceptionEventType type) => e =>
        {
            Equal(type, e.Type);
            raised.Add(type);
        };
        world.Sensed += Expect(PerceptionEventType.Sensed);
        world.Lost += Expect(PerceptionEventType.Lost);
        world.Expired += Expect(PerceptionEventType.Expired);
        world.StageChanged += Expect(PerceptionEventType.Stage);
        world.Forgotten += Expect(PerceptionEventType.Forgotten);
        world.TargetChanged += Expect(PerceptionEventType.Target);
        world.EngageChanged += Expect(PerceptionEventType.Engage);
        world.Relayed += Expect(PerceptionEventType.Relayed);
        world.EvidenceFound += Expect(PerceptionEventType.Evidence);
        world.StimulusReceived += Expect(PerceptionEventType.Stimulus);
        world.TargetMissing += Expect(PerceptionEventType.Missing);
        world.SearchBegan += Expect(PerceptionEventType.SearchBegan);
        world.SearchEnded += Expect(PerceptionEventType.SearchEnded);
        world.PlaceChanged += Expect(PerceptionEventType.Place);
        world.ReportNoise(position: new Vec3(2, 0, -1));
        yard.Run(3);
        world.RelayTo(yard.Guard, [ally]);
        yard.AddWall();
        yard.Run(30);
        Same(raised.Order(), Enum.GetValues<PerceptionEventType>());
    }

    public static void StagesChangeOnTime()
    {
        using var yard = new Yard();
        var seen = new List<string>();
        yard.World.StageChanged += e => seen.Add($"{e.Time:0.00} {e.FromStage}>{e.ToStage}");
        yard.World.Lost += e => seen.Add($"{yard.World.TextOf(e.Name)} {e.Reason} {e.Target == yard.Thief}");
        yard.Run(2);
        yard.AddWall();
        yard.Run(0.1);
        Same(seen, "0.10 Unaware>Suspicious", "1.00 Suspicious>Alerted", "1.90 Alerted>Aware", "eyes Occluded True");
    }

    public static void ManyEventsAllArrive()
    {
        using var yard = new Yard();
        for (int i = 1; i < 300; i++)
            yard.AddGuard(new Vec3(0, 0, i * 0.01));
        int sensed = 0;
        yard.World.Sensed += _ => sensed++;
        yard.Run(0.1);
        Equal(300, sensed);
        Equal(300, yard.World.Events.ToArray().Count(e => e.Type == PerceptionEventType.Sensed));
    }

    public static void AHandlerThatThrowsCostsNoOtherEvent()
    {
        using var yard = new Yard();
        int stages = 0;
        yard.World.Sensed += _ => throw new FormatException("mine");
        yard.World.StageChanged += _ => stages++;
        Throws<FormatException>("mine", () => yard.World.Step(2));
        Equal(3, stages);
        yard.World.Step(1);
    }

    public static void AHandlerMayChangeTheWorldButNotStepIt()
    {
        using var yard = new Yard();
        yard.World.Sensed += e =>
        {
            Refused(Status.Busy, "handler", () => yard.World.Step(1));
            yard.World.DestroyActor(e.Target);
        };
        yard.World.Lost += e =>
        {
            Equal(Reason.Removed, e.Reason);
            yard.Dispose();
        };
        yard.World.Forgotten += _ => throw new Exception("raised after Dispose");
        yard.Run(0.2);
        Throws<ObjectDisposedException>("World", () => yard.Run(0.1));
    }
}
