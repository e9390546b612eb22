using System.Numerics;
using System.Text;

static class FileTests
{
    const string Guards = """
        wary: 1
        senses:
          short_eyes: {type: sight, range: 5}
        profiles:
          guard:
            senses: {eyes: {type: sight}}
            awareness: {gain: 0.25}
        """;

    const string Story = Guards + """

        duration: 2
        level:
          boxes: [{min: [50, 0, 0], max: [51, 1, 1]}]
          lights: [{center: [90, 0, 0], radius: 1, light: 0.5}]
        actors:
          guard: {profile: guard, team: a}
          thief: {team: b, position: [10, 0, 0], path: {points: [[20, 0, 0]], speed: 1}}
        expect:
          - {at: 1, observer: guard, target: thief, awareness: 0.25}
          - {at: 1, observer: guard, target: thief, awareness: 0.75}
        """;

    public static void ProfilesAreLoadedReloadedAndApplied()
    {
        using var yard = new Yard();
        using var file = WaryFile.Parse(Guards, "guards.yaml");
        Equal(1, file.Reload(yard.World));
        Equal(yard.Profile, file.AddProfile(yard.World, "guard"));
        yard.Run(1);
        Near(0.25, yard.Record.Awareness);
        file.Apply(yard.World, yard.Guard, DefKind.Sense, "short_eyes");
        yard.Run(0.1);
        True(yard.Record.Known && !yard.Record.Visible);

        Same(file.GetAssets().Select(asset => $"{asset.Name} {asset.Kind} {asset.Place.Line}"), "short_eyes Sense 3",
            "guard Profile 5");
        Equal(7, file.Locate(DefKind.Profile, "guard", "awareness.gain").Line);
        True(!file.HasScenario && file.FindAsset(DefKind.Sense, "guard") == null);
        Contains("short_eyes", System.Text.Json.JsonDocument.Parse(file.GetSchema()).RootElement.ToString());
    }

    public static void EveryPresetProfileLoads()
    {
        using var world = new World();
        using var presets = WaryFile.Presets();
        Asset[] profiles = presets.GetAssets().Where(asset => asset.Kind == DefKind.Profile).ToArray();
        True(profiles.Length > 0 && profiles.All(asset => asset.IsPreset && asset.Description != ""));
        foreach (Asset asset in profiles)
            Equal(((ProfileDef)asset.Def).Senses.Count,
                world.GetProfile(presets.AddProfile(world, asset.Name)).Senses.Count);
    }

    public static void AFaultNamesItsPlace()
    {
        var fault = Throws<WaryFileException>("guards.yaml:3:", () =>
            WaryFile.Parse(Guards.Replace("range", "rnage"), "guards.yaml"));
        Equal(("guards.yaml", 3), (fault.Place.File, fault.Place.Line));
        Contains("range", fault.Cause);
        Throws<WaryFileException>("absent.yaml", () => WaryFile.Load("absent.yaml"));
        var file = WaryFile.Parse(Guards);
        using var world = new World();
        Throws<WaryFileException>("gaurd", () => file.AddProfile(world, "gaurd"));
        file.Dispose();
        Throws<ObjectDisposedException>("WaryFile", () => file.AddProfile(world, "guard"));
    }

    public static void TheHostReadsIncludes()
    {
        var archive = new Dictionary<string, string>
        {
            ["ai/all.yaml"] = "wary: 1\ninclude: [守.yaml]",
            ["ai/守.yaml"] = Guards,
        };
        byte[] Read(string path) =>
            Encoding.UTF8.GetBytes(archive.GetValueOrDefault(path) ?? throw new IOException("not packed"));
        using var file = WaryFile.Load("ai/all.yaml", Read);
        Equal("ai/守.yaml", file.FindAsset(DefKind.Profile, "guard").Place.File);
        archive.Remove("ai/守.yaml");
        Equal(2, Throws<WaryFileException>("not packed", () => WaryFile.Load("ai/all.yaml", Read)).Place.Line);
    }

    public static void AScenarioPlaysSeeksAndOutlivesItsFile()
    {
        var file = WaryFile.Parse(Story);
        using var player = new ScenarioPlayer(file, new PlayerDef { Rate = 10 });
        file.Dispose();
        ActorId guard = player.IdOf("guard"), thief = player.IdOf("thief");
        Same(player.GetCast(), "guard", "thief");
        Equal((1, 1), (player.GetOccluders().Count, player.GetZones().Count));
        Equal(new Vec3(20, 0, 0), player.GetPath(thief).Last());
        string sensed = null;
        player.World.Sensed += e => sensed = player.NameOf(e.Target);
        player.Step();
        Equal("thief", sensed);

        byte[] save = player.Save();
        player.Seek(2);
        True(player.Progress.Finished);
        Same(player.GetExpectations().Select(expectation => expectation.Outcome), Outcome.Held, Outcome.Missed);
        Contains("0.75", player.GetExpectations()[1].Expected);
        player.Load(save);
        Near(0.025, player.World.GetRecord(guard, thief).Awareness);

        player.Take("thief");
        player.World.Move(thief, new Vec3(7, 0, 0));
        player.Step();
        Equal(new Vec3(7, 0, 0), player.World.GetPose(thief).Position);
        Refused(Status.NotFound, "nobody", () => player.Take("nobody"));
        player.World.SetRays(_ => player.Dispose());
        Refused(Status.Busy, "callback", player.Step);
        player.Dispose();
        Throws<ObjectDisposedException>("World", () => player.World.GetHash());
    }

    public static void APlayersSetupAndMeshReaderMayFail()
    {
        using var story = WaryFile.Parse(Story);
        Throws<FormatException>("mine", () =>
            new ScenarioPlayer(story, new PlayerDef { Setup = _ => throw new FormatException("mine") }));
        using var heist = WaryFile.Load("heist/heist.yaml");
        Throws<WaryFileException>("torn", () =>
            new ScenarioPlayer(heist, new PlayerDef { ReadMesh = _ => throw new IOException("torn") }));
    }

    public static void AnActorWhoWasTakenIsPursuedAndHandedBack()
    {
        using var file = WaryFile.Parse("wary: 1\nduration: 9\nactors:\n" +
            "  guard: {profile: stealth_guard, team: guards, reacts: {reach: 2}}\n" +
            "  thief: {team: thieves, position: [9, 0], path: {points: [[9, 90]], speed: 2}}\n" +
            "script: [{at: 0, noise: {position: [-500, 0], tag: stone}}]");
        using var player = new ScenarioPlayer(file);
        ActorId guard = player.IdOf("guard"), thief = player.IdOf("thief");
        player.Take("thief");
        player.SeekStep(6);
        Equal(Reason.Range, player.World.ExplainNoises(guard, withoutSource: true).Single().Reason);
        player.SeekStep(300);
        Equal((thief, 2.0), player.GetPursuit(guard));
        Equal(new Vec3(9, 0, 10), player.GetScriptedPose("thief").Position);
        player.HandBack("thief");
        Equal(new Vec3(9, 0, 10), player.World.GetActor(thief).Position);
        Throws<WaryException>("nobody", () => player.HandBack("nobody"));
    }

    public static void AMeshReaderNamesItsParts()
    {
        MeshData Pane(float x) => new(new Vector3[] { new(x, 0, 0), new(x, 1, 0), new(x, 0, 2) });
        MeshData Read(string path)
        {
            var house = MeshData.FromParts(new[]
            {
                new MeshPart(Pane(1)) { Nodes = new[] { "Häuser", "Roof" } },
                new MeshPart(Pane(2)) { Material = "Glass", Transparent = true },
                new MeshPart(Pane(3)) { Material = "Leaves", Transparent = true },
            });
            house.Up = UpAxis.Z;
            return house;
        }
        Equal(8, Read("").Indices[8]);
        using var file = WaryFile.Parse("wary: 1\nduration: 1\nlevel: {meshes: [{file: a.fbx, parts: " +
            "[{nodes: Häuser, leave_out: true}, {materials: Glass, passes_sight: 0.5}]}]}");
        Equal("Leaves", file.CheckLevel(Read).Single().Material);
        using var player = new ScenarioPlayer(file, new PlayerDef { ReadMesh = Read });
        var occluders = player.GetOccluders().Select(player.World.GetOccluder).ToArray();
        Equal("a.fbx 0, a.fbx: Glass 50", string.Join(", ", occluders.Select(o => $"{o.Name} {100 * o.PassesSight}")));
        Equal(new Vector3(3, 2, 0), player.GetMesh(occluders[0].Mesh).Vertices[2]);
        Throws<WaryFileException>("Häuser", () => file.CheckLevel(_ => Pane(1)));
    }

    public static void TheDemoGivesTheCommandsLinesAndHash()
    {
        using var file = WaryFile.Load("heist/heist.yaml");
        using var player = new ScenarioPlayer(file, new PlayerDef { ReadMesh = ReadObj });
        var lines = new StringBuilder();
        while (!player.Progress.Finished)
        {
            player.Step();
            lines.Append(player.GetLines());
        }
        string native = File.ReadAllText("heist.jsonl");
        Contains($"\"hash\":\"{player.World.GetHash():x16}\"", native.TrimEnd().Split('\n')[^1]);
        Equal(native, lines.ToString());
        MeshId museum =
            player.GetOccluders().Select(id => player.World.GetOccluder(id).Mesh).First(mesh => mesh != MeshId.None);
        Equal(ReadObj("heist/museum.obj").Indices.Length, player.GetMesh(museum).Indices.Length);
        Console.WriteLine($"The demo's hash is {player.World.GetHash():x16}, from C# and from the wary command");
    }

    /// <summary>Enough of OBJ for the demo: vertices, and convex faces.</summary>
    static MeshData ReadObj(string path)
    {
        string[][] rows =
            File.ReadLines(path).Select(line => line.Split(' ', StringSplitOptions.RemoveEmptyEntries)).ToArray();
        var vertices =
            rows.Where(row => row is ["v", ..]).Select(row => new Vector3(row[1..4].Select(float.Parse).ToArray()));
        var faces =
            rows.Where(row => row is ["f", ..]).Select(row => row[1..].Select(word => int.Parse(word) - 1).ToArray());
        var indices = faces.SelectMany(face =>
            Enumerable.Range(2, face.Length - 2).SelectMany(i => new[] { face[0], face[i - 1], face[i] }));
        return new MeshData(vertices.ToArray(), indices.ToArray());
    }
}
