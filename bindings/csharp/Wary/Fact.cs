using static System.FormattableString;

namespace Wary
{
    /// <summary>A blackboard value. The default one is null.</summary>
    public partial struct Fact
    {
        public readonly bool IsNull => Type == FactType.Null;

        public readonly bool Flag => Number != 0;

        public readonly Stage Stage => (Stage)Number;

        public readonly Relation Relation => (Relation)Number;

        public static implicit operator Fact(bool flag) => Numeric(FactType.Flag, flag ? 1 : 0);

        public static implicit operator Fact(double number) => Numeric(FactType.Number, number);

        // A literal 0 converts to any enum, and would otherwise match several of these.
        public static implicit operator Fact(int number) => Numeric(FactType.Number, number);

        public static implicit operator Fact(Stage stage) => Numeric(FactType.Stage, (int)stage);

        public static implicit operator Fact(Relation relation) => Numeric(FactType.Relation, (int)relation);

        public static implicit operator Fact(ActorId id) => new Fact { Type = FactType.Id, Id = id };

        public static implicit operator Fact(NameId name) => new Fact { Type = FactType.Name, Name = name };

        public static implicit operator Fact(Vec3 vector) => new Fact { Type = FactType.Vector, Vector = vector };

        private static Fact Numeric(FactType type, double number) => new Fact { Type = type, Number = number };

        public override readonly string ToString() => Type switch
        {
            FactType.Null => "null",
            FactType.Flag => Flag ? "true" : "false",
            FactType.Id => $"actor {Id}",
            FactType.Vector => Vector.ToString(),
            FactType.Name => $"name {Name}",
            FactType.Stage => Stage.Word(),
            FactType.Relation => Relation.Word(),
            _ => Invariant($"{Number}"),
        };
    }
}
