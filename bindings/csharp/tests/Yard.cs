/// <summary>A guard at the origin, who faces a thief 10 m away and gains 0.5 a second.</summary>
sealed class Yard : IDisposable
{
    public readonly World World = new();
    public readonly ProfileId Profile;
    public readonly ActorId Guard, Thief;

    public Yard(Action<ProfileDef> tune = null, Action<World> setup = null)
    {
        ProfileDef def = GuardProfile();
        tune?.Invoke(def);
        setup?.Invoke(World);
        Profile = World.CreateProfile(def);
        Guard = AddGuard(default);
        Thief = AddThief(new Vec3(10, 0, 0));
    }

    public Record Record => World.GetRecord(Guard, Thief);

    public static ProfileDef GuardProfile() => new()
    {
        Name = "guard",
        Senses =
        {
            new SenseDef(SenseType.Sight) { Name = "eyes" },
            new SenseDef(SenseType.Hearing) { Name = "ears" },
            new SenseDef(SenseType.Damage) { Name = "pain" },
            new SenseDef(SenseType.Smell) { Name = "nose" },
        },
        Awareness = new AwarenessDef { Gain = 0.5 },
    };

    public ActorId AddGuard(Vec3 position) =>
        World.CreateActor(new ActorDef { Name = "guard", Profile = Profile, Team = "guards", Position = position });

    public ActorId AddThief(Vec3 position) =>
        World.CreateActor(new ActorDef { Name = "thief", Team = "thieves", Position = position });

    public OccluderId AddWall() => World.CreateOccluder(
        new OccluderDef { Name = "crate", Position = new Vec3(5, 0, 0), HalfExtents = new Vec3(0.5, 3, 3) });

    public void Run(double seconds)
    {
        for (int i = 0; i < Math.Round(seconds * 10); i++)
            World.Step(0.1);
    }

    public void Dispose() => World.Dispose();
}
