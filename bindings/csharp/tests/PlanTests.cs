/// <summary>Searches and places.</summary>
static class PlanTests
{
    static readonly Vec3 Threat = new(10, 0, 0);

    static void AddCrate(World world) =>
        world.CreateOccluder(new OccluderDef { Position = new Vec3(3, 1, 4), HalfExtents = new Vec3(0.5, 1, 1.5) });

    /// <summary>Whether the crate lies between the threat and a position.</summary>
    static bool IsBehindCrate(Vec3 position) => position.X < 3.5 && position.Z > 2.4;

    public static void ASearchCanBeFollowedReadDrawnAndCalledOff()
    {
        using var yard = new Yard(profile => profile.Search = new SearchDef { Duration = 25 });
        World world = yard.World;
        List<PerceptionEvent> began = [], ended = [];
        world.SearchBegan += began.Add;
        world.SearchEnded += ended.Add;
        yard.Run(3);
        Equal(false, world.GetSearch(yard.Guard).Active);
        world.Move(yard.Thief, new Vec3(-500, 0, 0));
        yard.Run(3);
        Equal((yard.Guard, yard.Thief, Threat), began.Select(e => (e.Observer, e.Target, e.Position)).Single());

        var searches = new Search[2];
        world.GetSearches([yard.AddGuard(new Vec3(0, 0, 900)), yard.Guard], searches);
        Search search = searches[1];
        Equal((false, true), (searches[0].Active, search.Active));
        Equal((yard.Thief, yard.Guard, Stage.Aware, 1u),
            (search.Target, search.Leader, search.Stage, search.Searchers));
        Near(search.NewsTime + 25, search.Until);
        Equal(search.Position, world.GetFact(yard.Guard, "search.position").Vector);
        Belief[] belief = world.GetBelief(yard.Guard);
        True(search.SeenArea > 0);
        Near(search.SeenArea, belief.Where(piece => piece.SeenAt != null).Sum(piece => piece.Area));
        Equal(belief.Count(piece => piece.Weight > 0),
            world.Draw(DrawKind.Search).Count(drawing => drawing.Form == DrawForm.Point));
        Contains("thief", world.ExplainPlans(yard.Guard));

        world.StopSearch(yard.Guard);
        yard.Run(1);
        Equal((Reason.Stopped, 0), (ended.Single().Reason, world.GetBelief(yard.Guard).Length));
        Throws<WaryException>("profile", () => world.GetSearch(yard.Thief));
    }

    public static void AProfilesPlaceTakesCoverAndLetsGoWithoutAThreat()
    {
        using var yard = new Yard(profile => profile.Places.Add(PlaceDef.FromPreset("cover", "spot")), AddCrate);
        World world = yard.World;
        PerceptionEvent latest = default;
        world.PlaceChanged += e => latest = e;
        yard.Run(3);
        Equal(("spot", true), (world.TextOf(latest.Name), IsBehindCrate(latest.Position)));
        Equal(latest.Position, world.GetFact(yard.Guard, "spot.position").Vector);

        PlaceCandidate[] candidates = world.GetPlaceCandidates(yard.Guard, "spot");
        PlaceCandidate chosen = candidates.Single(candidate => candidate.Chosen);
        Equal((latest.Position, "accepted"), (chosen.Position, chosen.Rejection.Word()));
        Near(chosen.Score, Enumerable.Range(0, (int)chosen.TestCount).Sum(i => chosen.ContributionsAt(i)));
        int failed = candidates.First(candidate => candidate.Rejection == PlaceRejection.FailedTest).FailedTest;
        Equal("hidden", world.GetProfile(yard.Profile).Places[0].Tests[failed].Test);
        Refused(Status.NotFound, "no place \"eyes\"", () => world.GetPlaceCandidates(yard.Guard, "eyes"));

        world.DestroyActor(yard.Thief);
        yard.Run(2);
        Equal(false, latest.HasPosition);
    }

    public static void ARegisteredTestScoresPositionsRoundAGivenCentreUnderTheBudget()
    {
        var post = new PlaceDef
        {
            Name = "post", Generator = PlaceGenerator.Ring, Around = PlaceAround.Given, Radius = 4, Spacing = 1,
            Tests = { new PlaceTestDef { Test = "east", NormalizeRange = (0, 20) } },
        };
        using var yard = new Yard(
            profile => profile.Places.Add(post), world => world.RegisterPlaceTest("east", (_, position) => position.X));
        World world = yard.World;
        world.SetFact(yard.Guard, "post.around", new Vec3(6, 0, 0));
        yard.Run(2);
        True(world.GetFact(yard.Guard, "post.position").Vector.X > 9.5);
        True(world.FindPlace(yard.Thief, post, around: new Vec3(12, 0, 0)).Value.Position.X > 15.5);

        world.SetGround(new GroundDef { Budget = 1 });
        yard.Run(20);
        Equal(1ul, world.GetCounters().TurnsWaiting);

        world.RegisterPlaceTest("east", (_, _) => throw new InvalidOperationException("no compass"));
        Throws<InvalidOperationException>("no compass", () => world.GetPlaceCandidates(yard.Guard, "post"));
    }

    public static void AnyActorCanAskOnce()
    {
        using var world = new World();
        ActorId actor = world.CreateActor(new ActorDef());
        Equal(null, world.FindPlace(actor, "cover", Threat));
        AddCrate(world);
        True(IsBehindCrate(world.FindPlace(actor, "cover", Threat).Value.Position));
        long before = GC.GetAllocatedBytesForCurrentThread();
        world.FindPlace(actor, "cover", Threat);
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);

        var farthest = new PlaceDef
        {
            Generator = PlaceGenerator.Points,
            Tests = { new PlaceTestDef { Test = "distance", NormalizeRange = (0, 10) } },
        };
        Vec3[] points = [new(1, 0, 0), new(-5, 0, 0), new(2, 0, 0)];
        Equal(points[1], world.FindPlace(actor, farthest, points: points).Value.Position);
        Refused(Status.NotFound, "\"cvoer\"; try cover, ", () => world.FindPlace(actor, "cvoer"));
        Refused(Status.Invalid, "radius", () => world.FindPlace(actor, new PlaceDef { Radius = -1 }));
    }

    public static void APlaceIsAnAssetOfFiles()
    {
        PlaceDef def = PlaceDef.FromPreset("flank");
        def.MaxWalk = 33;
        using var file = WaryFile.Parse(def.Write("wide"));
        var back = (PlaceDef)file.FindAsset(DefKind.Place, "wide").Def;
        Equal((33, PlaceAround.Target, def.Tests.Count), (back.MaxWalk, back.Around, back.Tests.Count));
        Equal(null, PlaceDef.FromPreset("flank").MaxWalk);
    }
}
