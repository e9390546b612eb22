static class ProfileTests
{
    public static void DefsStartFromTheFieldTable()
    {
        Field range =
            Field.Of(DefKind.Sense).Single(field => field.Name == "range" && field.AppliesTo(SenseType.Sight));
        Equal(("m", FieldType.Number, 30.0), (range.Unit, range.Type, range.Initial.Value));
        Equal(30, new SenseDef(SenseType.Sight).Range);
        Equal(double.PositiveInfinity, new SenseDef(SenseType.Hearing).Range);
        Equal(100, new SenseDef(SenseType.Damage).NormalizeRange.High);
        True(new SenseDef(SenseType.Sight).LoseRange == null && new SelectorDef().DominantFirst == null);
        Same(Field.Of(DefKind.Awareness).Single(field => field.Name == "drain").Choices, "idle", "always");
    }

    public static void AProfileSurvivesTheWorldAndYaml()
    {
        var def = new ProfileDef
        {
            Name = "sniper",
            Senses =
            {
                new SenseDef(SenseType.Sight)
                {
                    Name = "eyes",
                    Memory = double.PositiveInfinity,
                    Cones = { new ConeDef { Range = 80, Fov = 10 }, new ConeDef { Strength = 0.3 } },
                    DistanceCurve =
                        new CurveDef { Keys = { (0, 1), (80, 0.25) }, Interpolation = Interpolation.Smooth },
                },
                new SenseDef(SenseType.Hearing) { Name = "ears", Detects = Relation.Hostile | Relation.Friendly },
            },
            Awareness = new AwarenessDef { StageDecay = new StageDecay { Alerted = 0.02 }, CanForget = false },
            Relay = new RelayDef { Hops = 2 },
            Selectors =
            {
                new SelectorDef
                {
                    Name = "enemy",
                    SensedBy = { "eyes", "ears" },
                    DominantFirst = false,
                    Tests =
                    {
                        new TestDef { Test = "distance", NormalizeRange = (5, 50), Max = 60 },
                        new TestDef { Test = "awareness" },
                    },
                },
            },
        };
        using var world = new World();
        ProfileId profile = world.CreateProfile(def);
        string yaml = world.GetProfile(profile).Write("sniper");
        Equal(def.Write("sniper"), yaml);

        using var file = WaryFile.Parse(yaml);
        var back = (ProfileDef)file.FindAsset(DefKind.Profile, "sniper").Def;
        Equal(def.Write(format: TextFormat.Json), back.Write(format: TextFormat.Json));
        SenseDef eyes = back.Senses[0];
        Equal((80.0, 0.3, 0.25),
            (eyes.Cones[0].Range.Value, eyes.Cones[1].Strength.Value, eyes.DistanceCurve.Keys[1].Y));
        Equal((0.02, false, 2), (back.Awareness.StageDecay.Alerted.Value, back.Awareness.CanForget, back.Relay.Hops));
        Equal((false, 50.0),
            (back.Selectors[0].DominantFirst.Value, back.Selectors[0].Tests[0].NormalizeRange.Value.High));
        Same(back.Selectors[0].SensedBy, "eyes", "ears");
        Contains("forever", eyes.Write());
        Contains("smooth", eyes.DistanceCurve.Write());
        Contains("can_forget", back.Awareness.Write());
        Contains("sensed_by", back.Selectors[0].Write());
    }

    public static void AProfileIsRetunedAndDestroyed()
    {
        using var yard = new Yard();
        World world = yard.World;
        Equal(yard.Profile, world.FindProfile("guard"));
        ProfileDef def = world.GetProfile(yard.Profile);
        def.Awareness.Gain = 0.1;
        world.UpdateProfile(yard.Profile, def);
        yard.Run(1);
        Near(0.1, yard.Record.Awareness);
        world.SetProfile(yard.Guard, ProfileId.None);
        world.DestroyProfile(yard.Profile);
        Equal(ProfileId.None, world.FindProfile("guard"));
        Refused(Status.StaleId, "profile", () => world.GetProfile(yard.Profile));
    }

    public static void ABadProfileIsNamed()
    {
        ProfileDef def = Yard.GuardProfile();
        Equal(null, Checker.Validate(def));
        def.Senses[0].Range = -3;
        Equal("senses.eyes.range", Checker.Validate(def).Value.Path);
        using var world = new World();
        Refused(Status.Invalid, "senses.eyes.range", () => world.CreateProfile(def));
        Refused(Status.Invalid, "senses.eyes.range", () => Checker.Calm(def));
        def.Senses[0] = null;
        Throws<ArgumentException>("SenseDef 0 is null", () => world.CreateProfile(def));
    }

    public static void TheCheckerWarnsAndTimes()
    {
        ProfileDef def = Yard.GuardProfile();
        Equal(0, Checker.Check(def).Length);
        Near(10 + 0.5 / 0.1, Checker.Calm(def).SecondsAt(Stage.Suspicious));
        def.Senses[0].LoseRange = 10;
        ProfileWarning warning = Checker.Check(def).Single();
        Equal((WarningCode.LoseRange, "senses.eyes.lose_range"), (warning.Code, warning.Path));

        def.Senses[0].Normalize = "halve";
        var check = new CheckDef { Distances = { 5 } };
        Refused(Status.NotFound, "normalizer", () => Checker.Time(def, check));
        check.Setup = world => world.RegisterNormalizer("halve", value => value / 2);
        Same(Checker.Time(def, check).Select(timing => Math.Round(timing.SecondsAt(Stage.Alerted), 3)), 2, 4);
    }
}
