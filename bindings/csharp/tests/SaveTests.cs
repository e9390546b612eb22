static class SaveTests
{
    public static void AnAppliedSenseLoadsIntoAWorldWithOnlyTheBaseProfile()
    {
        using var yard = new Yard();
        using var presets = WaryFile.Presets();
        presets.Apply(yard.World, yard.Guard, DefKind.Sense, "hard_eyes", "eyes");
        yard.Run(0.5);
        byte[] save = yard.World.Save();

        using var fresh = new World();
        ProfileId plain = fresh.CreateProfile(Yard.GuardProfile());
        SaveNeed need = fresh.GetSaveNeeds(save).Single();
        Equal((DefKind.Profile, 1u, false, true), (need.Kind, need.Users, need.InWorld, need.InSave));
        fresh.Load(save);

        ProfileId derived = fresh.GetActor(yard.Guard).Profile;
        True(derived != plain && derived == fresh.FindProfile(need.Name));
        Equal((true, 45.0), (fresh.GetProfile(derived).InSaves, fresh.GetProfile(derived).Senses[0].Range));
        fresh.Step(0.5);
        yard.World.Step(0.5);
        True(yard.Record.Awareness > 0);
        Equal(yard.Record.Awareness, fresh.GetRecord(yard.Guard, yard.Thief).Awareness);
    }

    public static void AProfileThatIsInSavesBringsAllItsFields()
    {
        using var yard = new Yard(profile =>
        {
            (profile.InSaves, profile.EvidenceMemory) = (true, 7);
            profile.Relay = new RelayDef { MaxRecipients = 3, NewsOnly = true };
        });
        using var fresh = new World();
        fresh.Load(yard.World.Save());
        ProfileDef def = fresh.GetProfile(fresh.FindProfile("guard"));
        Equal((7.0, 3, true), (def.EvidenceMemory, def.Relay.MaxRecipients, def.Relay.NewsOnly));
        Same(Field.Of(DefKind.Relay).Where(field => field.Flags.HasFlag(FieldFlag.Added)).Select(field => field.Name),
            "max_recipients", "news_only", "shout");
    }

    public static void ASaveSaysWhatItNeeds()
    {
        using var yard = new Yard();
        yard.AddGuard(new Vec3(0, 0, 5));
        MeshId mesh = yard.World.CreateMesh([new(6, 0, -9), new(6, 0, 9), new(6, 9, 0)], name: "tent");
        yard.World.CreateOccluder(new OccluderDef { Shape = Shape.Mesh, Mesh = mesh });
        byte[] save = yard.World.Save();

        using var fresh = new World();
        fresh.CreateProfile(Yard.GuardProfile());
        Same(fresh.GetSaveNeeds(save).Select(need => (need.Kind, need.Name, need.Users, need.InWorld, need.InSave)),
            (DefKind.Profile, "guard", 2u, true, false), (DefKind.Mesh, "tent", 1u, false, false));
        Equal(2, fresh.GetSaveNeeds(save, new SaveNeed[1]));
        Refused(Status.BadData, "truncated", () => fresh.GetSaveNeeds(save.AsSpan(0, save.Length - 1)));
    }
}
