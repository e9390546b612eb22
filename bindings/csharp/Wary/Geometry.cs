using System;
using System.Numerics;
using static System.FormattableString;

namespace Wary
{
    /// <summary>A position, direction or velocity in the host's units.</summary>
    public struct Vec3 : IEquatable<Vec3>
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        public static explicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        public override readonly bool Equals(object? other) => other is Vec3 v && Equals(v);

        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);

        public override readonly string ToString() => Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation, of any length but 0.</summary>
    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);
    }

    public partial struct Offset
    {
        public Offset(double forward, double up, double right) => (Forward, Up, Right) = (forward, up, right);

        /// <summary>A number is a height, as in files.</summary>
        public static implicit operator Offset(double height) => new Offset(0, height, 0);
    }

    public partial struct ActorPose
    {
        public ActorPose(ActorId actor, Vec3 position, Vec3 facing, Vec3 velocity = default) =>
            (Actor, Position, Facing, Velocity) = (actor, position, facing, velocity);
    }
}
