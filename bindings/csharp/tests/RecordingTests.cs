using System.Diagnostics;
using System.Numerics;

static class RecordingTests
{
    public static void ARingKeepsTheLastSecondsAndChangesNoResult()
    {
        using Yard yard = new(), twin = new();
        World world = yard.World;
        Refused(Status.NotFound, "no ring", () => world.ReadRecording());
        Refused(Status.Invalid, "recording.seconds", () => world.StartRecording(new RecordingDef { Seconds = -1 }));
        world.StartRecording(new RecordingDef { Seconds = 2, Cast = { "thief" } });
        Refused(Status.Invalid, "already", () => world.StartRecording(new MemoryStream()));
        yard.Run(10);
        twin.Run(10);
        byte[] bytes = world.ReadRecording();
        RecordingStatus status = world.GetRecordingStatus();
        True(status is { Recording: true, Failure: Status.Ok, Steps: >= 20 and <= 30 });
        Equal((ulong)bytes.Length, status.Bytes);
        True(Replay.IsRecording(bytes) && !Replay.IsRecording(world.Save()));
        using Replay replay = Finished(bytes);
        Equal(twin.World.GetHash(), replay.World.GetHash());
        Same(replay.GetCast(), "thief", "guard");
        world.StopRecording();
        True(!world.GetRecordingStatus().Recording);
    }

    public static void AStreamIsDisposedWhenTheRecordingEndsUnlessLeftOpen()
    {
        using var yard = new Yard();
        MemoryStream kept = new(), owned = new();
        Throws<ArgumentException>("cannot be written", () => yard.World.StartRecording(new MemoryStream([], false)));
        yard.World.StartRecording(kept, leaveOpen: true);
        yard.Run(1);
        yard.World.StopRecording();
        yard.World.StartRecording(owned);
        yard.Run(2);
        using Replay early = Finished(owned.ToArray());
        yard.World.Dispose();
        using Replay first = Finished(kept.ToArray()), second = Finished(owned.ToArray());
        True(kept.CanWrite && !owned.CanWrite);
        True(early.Progress.CutShort && !second.Progress.CutShort);
        Same([first.Progress.Steps, second.Progress.Steps], 10u, 20u);
    }

    public static void AStreamThatThrowsEndsTheRecordingAndNotTheGame()
    {
        using var yard = new Yard();
        World world = yard.World;
        var small = new MemoryStream(new byte[4000]);
        world.StartRecording(small);
        yard.Run(60);
        Equal(Stage.Aware, yard.Record.Stage);
        True(world.GetRecordingStatus() is { Recording: false, Failure: Status.Invalid, Steps: > 0 and < 600 });
        True(!small.CanWrite);
        File.WriteAllText("precious.waryrec", "kept");
        Refused(Status.Invalid, "stop that one first", () => world.StartRecording("precious.waryrec"));
        Equal("kept", File.ReadAllText("precious.waryrec"));
        var failure = Throws<WaryException>("could take no more: ", world.StopRecording);
        True(failure.InnerException is NotSupportedException);

        var tiny = new MemoryStream(new byte[1]);
        True(Throws<WaryException>("after 0 steps", () => world.StartRecording(tiny)).InnerException != null);
        True(tiny.CanWrite);
        Throws<WaryFileException>("cannot write 'nowhere/a.waryrec'", () => world.StartRecording("nowhere/a.waryrec"));
    }

    public static void RecordingToAStreamMakesNoGarbage()
    {
        using var yard = new Yard();
        var stream = new MemoryStream(1 << 20);
        yard.World.StartRecording(stream);
        yard.Run(1);
        (long written, long before) = (stream.Length, GC.GetAllocatedBytesForCurrentThread());
        yard.Run(20);
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        True(stream.Length > written);
    }

    public static void AGameWithItsOwnRaysAndFunctionsPassesNatively()
    {
        using var world = new World();
        using var file = WaryFile.Load("game.yaml");
        var calls = new Dictionary<string, int>();
        double Drift(string kind) => (calls[kind] = calls.GetValueOrDefault(kind) + 1) % 7 / 10.0;
        ActorId thief = world.CreateActor(new ActorDef { Name = "thief" });
        world.SetRays(rays => rays[0].Transmission = Drift("rays") > 0.4 ? 0 : 1);
        world.RegisterNormalizer("squared", value => value * value);
        world.RegisterTest("loot", (_, _) => Drift("test"));
        world.RegisterAttribute("threat", _ => Drift("attribute"));
        world.RegisterPlaceTest("north", (_, _) => Drift("place"));
        world.RegisterQuery("rival", (_, _, scores) => scores.Fill(Drift("query")));
        world.RegisterSense("hunch", (observer, sense) =>
            world.ReportStimulus(observer, sense, thief, strength: 0.1 + Drift("sense")));
        world.CreateActor(new ActorDef { Name = "guard", Profile = file.AddProfile(world, "guard") });
        world.StartRecording("jeu é.waryrec", new RecordingDef { HashEvery = 1 });
        for (int frame = 0; frame < 200; frame++)
        {
            world.Move(thief, new Vec3(10, 0, Math.Sin(frame / 20.0)));
            world.Step(1.0 / 30);
        }
        world.StopRecording();
        Equal(6, calls.Count);
        RunCommand("test", "jeu é.waryrec");
        string lines = RunCommand("run", "jeu é.waryrec", "--json");
        Contains($"\"{world.GetHash():x16}\"", lines);
        True(!lines.Contains("\"diverged\"") && !lines.Contains("\"unanswered\""));
    }

    public static void AScenariosRecordingPlaysToItsLines()
    {
        using var file = WaryFile.Parse("{wary: 1, duration: 3, actors: {zed: {position: [5, 0]}, " +
            "abe: {profile: stealth_guard}}}");
        static string Lines(ScenarioPlayer player) => string.Concat(
            Enumerable.Range(0, (int)player.Progress.Steps).Select(_ => { player.Step(); return player.GetLines(); }));
        using var live = new ScenarioPlayer(file);
        Same(live.GetRecordingDef().Cast, "zed", "abe");
        live.World.StartRecording(live.GetRecordingDef());
        string lines = Lines(live);
        using var player = ScenarioPlayer.Open(live.World.ReadRecording());
        Contains("\"aware\"", lines);
        Equal(lines, Lines(player));
        True(live.ReplayProgress == null && player.ReplayProgress.Value.DivergedStep == 0);
    }

    public static void AReplaysWorldListsItsLevel()
    {
        using var yard = new Yard();
        World world = yard.World;
        Vector3[] corners = [new(6, 0, -9), new(6, 0, 9), new(6, 9, 0)];
        MeshId mesh = world.CreateMesh(corners);
        OccluderId sail = world.CreateOccluder(new OccluderDef { Shape = Shape.Mesh, Mesh = mesh });
        ZoneId zone = world.CreateZone(new ZoneDef { HalfExtents = new Vec3(1, 1, 1) });
        LampId lamp = world.CreateLamp(new LampDef { Position = new Vec3(1, 2, 3) });
        LinkId link = world.CreateLink(new LinkDef { To = new Vec3(7, 0, 0) });
        world.StartRecording();
        yard.Run(0.1);
        using var replay = new Replay(world.ReadRecording());
        World copy = replay.World;
        Same(copy.GetOccluders(), sail);
        Same(copy.GetZones(), zone);
        Same(copy.GetLamps(), lamp);
        Same(copy.GetLinks(), link);
        Same(copy.GetTriangles(copy.GetMeshes().Single()).OrderBy(v => v.Z), corners[0], corners[2], corners[1]);
        Equal("guard", copy.GetProfile(copy.GetProfiles().Single()).Name);
    }

    static Replay Finished(byte[] recording)
    {
        var replay = new Replay(recording);
        replay.Seek(double.PositiveInfinity);
        Equal(0u, replay.Progress.DivergedStep);
        return replay;
    }

    static string RunCommand(params string[] words)
    {
        using var command = Process.Start(new ProcessStartInfo("./wary", words) { RedirectStandardOutput = true });
        string printed = command.StandardOutput.ReadToEnd();
        command.WaitForExit();
        True(command.ExitCode == 0, $"wary {words[0]} passes, but it said: {printed}");
        return printed;
    }
}
