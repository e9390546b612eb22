namespace Wary
{
    // Enums, so that ids compare and hash like numbers, cross into C as they are, and cannot be mixed up.

    /// <summary>An actor, or a record without one: see <see cref="Ids.UnknownNumber"/>.</summary>
    public enum ActorId : ulong { None = 0 }

    public enum ProfileId : ulong { None = 0 }

    public enum MeshId : ulong { None = 0 }

    public enum OccluderId : ulong { None = 0 }

    public enum ZoneId : ulong { None = 0 }

    public enum LampId : ulong { None = 0 }

    public enum LinkId : ulong { None = 0 }

    /// <summary>A team, tag, attribute, sense, selector or blackboard key, from <see cref="World.Intern"/>.</summary>
    public enum NameId : uint { None = 0 }

    public static class Ids
    {
        /// <summary>For a record without an actor, its number among that observer's, from 1; else 0.</summary>
        public static int UnknownNumber(this ActorId id) => (int)Raw.Native.wary_unknown_number((ulong)id);

        /// <summary>The id that an observer gives its record without an actor that has this number.</summary>
        public static ActorId Unknown(int number) => (ActorId)Raw.Native.wary_unknown_id(checked((uint)number));
    }

    /// <summary>A name as an argument: pass a string, or a <see cref="NameId"/> to save looking it up.</summary>
    public readonly struct NameRef
    {
        internal readonly string? Text;
        internal readonly NameId Id;

        private NameRef(string? text, NameId id) => (Text, Id) = (text, id);

        public static implicit operator NameRef(string? text) => new NameRef(text, NameId.None);

        public static implicit operator NameRef(NameId id) => new NameRef(null, id);
    }
}
