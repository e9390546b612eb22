// Replays of bindings/tests/game.c, which the native build has recorded.
static class ReplayTests
{
    static readonly byte[] Recording = File.ReadAllBytes("game.waryrec");
    static readonly string[] Hashes = File.ReadAllLines("game.hashes");
    static readonly string Profiles = File.ReadAllText("game.yaml");

    public static void ANativeGameReplaysToTheSameHashAtEveryStep()
    {
        using var replay = new Replay(Recording);
        var hashes = new List<string>();
        while (replay.Step())
            hashes.Add($"{replay.World.GetHash():x16}");
        Same(hashes, Hashes);
        True(replay.Progress is { Steps: 450, DivergedStep: 0, Unanswered: 0, HasHostRays: true, CutShort: false });
        replay.SeekStep(301);
        Equal(Hashes[300], $"{replay.World.GetHash():x16}");
    }

    public static void SteppingRaisesEventsAndSeekingOnlyFetchesThem()
    {
        using var replay = new Replay(Recording);
        World world = replay.World;
        var heard = new List<string>();
        world.Forgotten += e => heard.Add($"{replay.NameOf(e.Observer)} {replay.NameOf(e.Target)}");
        world.Forgotten += _ => Refused(Status.Busy, "handler", () => replay.SeekStep(0));
        Same(replay.GetCast(), "guard@0", "guard@1", "thief", "visitor");
        Equal(ActorId.None, replay.IdOf("visitor"));
        replay.Seek(6.7);
        True(heard.Count == 0 && world.Events.ToArray().Any(e => e.Type == PerceptionEventType.Forgotten));
        replay.SeekStep(replay.StepAt(6.7) - 1);
        Equal(replay.World.Time, replay.TimeAt(replay.StepAt(6.7) - 1));
        replay.Step();
        Same(heard, "guard@0 visitor");
    }

    public static void AReplayExplainsWhatTheGameAskedAndNoMore()
    {
        using var replay = new Replay(Recording);
        World world = replay.World;
        replay.Seek(2);
        SenseReport eyes = world.ExplainSenses(replay.IdOf("guard@0"), replay.IdOf("thief"))[0];
        Equal(("eyes", Reason.Occluded, 7ul), (world.TextOf(eyes.Sense), eyes.Reason, eyes.Blocker));

        using var further = WaryFile.Parse(Profiles.Replace("range: 25", "range: 90"));
        replay.Seek(0);
        replay.Retune(tuned => further.Reload(tuned));
        replay.Seek(2);
        Equal(Reason.Unanswered, world.ExplainSenses(replay.IdOf("guard@1"), replay.IdOf("thief"))[0].Reason);
        Contains("a sight ray from guard@1", replay.Progress.Question);
    }

    public static void AScoreThatAReplayCannotTellIsNaN()
    {
        using var yard = new Yard(
            profile => profile.ScoreNormalization = "halved",
            world => world.RegisterNormalizer("halved", value => value / 2));
        yard.World.StartRecording();
        yard.Run(0.1);
        using var replay = new Replay(yard.World.ReadRecording());
        replay.Retune(world =>
        {
            ProfileId profile = world.GetProfiles().Single();
            ProfileDef def = world.GetProfile(profile);
            def.Senses[0].Weight = 0.37;
            world.UpdateProfile(profile, def);
        });
        replay.Step();
        Equal(double.NaN, replay.World.GetRecord(yard.Guard, yard.Thief).Score);
        Equal(double.NaN, replay.World.GetRecordsOf(yard.Guard)[0].Score);
    }

    public static void ATuningThatThrowsLeavesTheGamesOwn()
    {
        using var replay = new Replay(Recording);
        Throws<FormatException>("mine", () => replay.Retune(_ => throw new FormatException("mine")));
        Refused(Status.Busy, "dispose a replay", () => replay.Retune(_ => replay.Dispose()));
        replay.SeekStep(100);
        Equal((false, Hashes[99]), (replay.Progress.Retuned, $"{replay.World.GetHash():x16}"));
    }

    public static void PlayersCompareTuningsWhichOutliveTheirFiles()
    {
        using ScenarioPlayer before = ScenarioPlayer.Open(Recording), after = ScenarioPlayer.Open(Recording);
        using (var misspelt = WaryFile.Parse("{wary: 1, profiles: {gaurd: {}}}"))
            Throws<WaryFileException>("no profile called 'gaurd'", () => after.Retune(misspelt));
        using (var slower = WaryFile.Parse(Profiles.Replace("gain: 1", "gain: 0.5")))
            after.Retune(slower);
        after.Seek(1);
        after.Seek(0);
        StageChange change = before.Compare(after).First(each => each.Target == "thief" && each.Stage == Stage.Aware);
        True(change.After > change.Before && change.Observer == "guard@0");
        Contains("s later", change.Text);

        before.Seek(99);
        Equal(Status.NotFound, Throws<WaryFileException>("", before.Step).Status);
        Refused(Status.Invalid, "cannot be saved", () => before.Save());
        Refused(Status.Invalid, "cannot hand over", () => before.Take("thief"));
    }

    public static void AScenarioReadsItsRecordingAsItsFileWasRead()
    {
        const string text = "{wary: 1, recording: game.waryrec, expect: [{at: 2, observer: guard@0, target: thief, " +
            "stage: aware}]}";
        using WaryFile onDisk = WaryFile.Parse(text), packed = WaryFile.Parse(text, "pak/a.yaml", _ => Recording);
        foreach (WaryFile file in new[] { onDisk, packed })
        {
            using var player = new ScenarioPlayer(file, new PlayerDef { ReadMesh = _ => throw new IOException() });
            player.Seek(99);
            Equal((Hashes[^1], Outcome.Missed), ($"{player.World.GetHash():x16}", player.GetExpectations()[0].Outcome));
        }
        using var astray = WaryFile.Parse(text, "nowhere/a.yaml");
        Throws<WaryFileException>("cannot read 'nowhere/game.waryrec'", () => new ScenarioPlayer(astray));
    }

    public static void WhatIsNoRecordingIsRefused()
    {
        byte[] corrupt = Recording.ToArray();
        corrupt[5000] ^= 1;
        Refused(Status.BadData, "corrupt", () => new Replay(corrupt));
        Refused(Status.BadData, "corrupt", () => ScenarioPlayer.Open(corrupt));
        Refused(Status.BadData, "recording", () => new Replay([]));
        Refused(Status.BadData, "recording", () => ScenarioPlayer.Open([]));
        var replay = new Replay(Recording);
        replay.Dispose();
        replay.Dispose();
        Throws<ObjectDisposedException>("Replay", () => replay.Step());
        Throws<ObjectDisposedException>("World", () => replay.World.GetHash());
    }
}
