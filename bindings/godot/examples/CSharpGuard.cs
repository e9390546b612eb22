using Godot;

/// <summary>
/// A guard who chases and searches, on a CharacterBody3D with a WaryObserver and a NavigationAgent3D under it.
/// The addon's nodes are GDScript, so C# reaches them by name, through Connect, Get, Set and Call.
/// This file has not been compiled or run: wary's tests check only that the nodes have what it names.
/// </summary>
public partial class CSharpGuard : CharacterBody3D
{
    // C# cannot see a GDScript enum, so this repeats Wary.Stage.
    private enum Stage { Unaware, Suspicious, Alerted, Aware }

    [Export] public float Speed { get; set; } = 3.0f;

    private Node _observer;
    private NavigationAgent3D _agent;

    public override void _Ready()
    {
        _observer = GetNode("WaryObserver");
        _agent = GetNode<NavigationAgent3D>("NavigationAgent3D");
        _observer.Set("team", "guards");
        // A handler must take every argument of its signal.
        _observer.Connect("stage_changed", Callable.From<Node, int, int>(OnStageChanged));
        _observer.Connect("search_began", Callable.From<Node, Variant>(OnSearchBegan));
    }

    public override void _PhysicsProcess(double delta)
    {
        bool isAware = (Stage)_observer.Get("stage").AsInt32() == Stage.Aware;
        Vector3? goal = PositionOrNull(_observer.Call("get_fact", "search.position"));
        if (goal == null && isAware)
        {
            goal = PositionOrNull(_observer.Call("get_target_position"));
        }
        if (goal == null)
        {
            return;
        }
        _agent.TargetPosition = goal.Value;
        Vector3 way = (_agent.GetNextPathPosition() - GlobalPosition).Slide(Vector3.Up);
        if (!_agent.IsNavigationFinished() && !way.IsZeroApprox())
        {
            LookAt(GlobalPosition + way);
            Velocity = way.Normalized() * Speed;
            MoveAndSlide();
        }
    }

    // A Variant is a struct, so it never equals null, and AsVector3() would turn "no position" into the origin.
    private static Vector3? PositionOrNull(Variant position)
    {
        return position.VariantType == Variant.Type.Nil ? null : position.AsVector3();
    }

    // The target is null for what has no node, such as a noise without a source.
    private void OnStageChanged(Node target, int from, int to)
    {
        string who = target == null ? "something" : target.Get("body").As<Node>().Name.ToString();
        GD.Print($"{(Stage)to} of {who}");
    }

    private void OnSearchBegan(Node target, Variant position)
    {
        GD.Print($"Searching from {PositionOrNull(position)}");
    }
}
