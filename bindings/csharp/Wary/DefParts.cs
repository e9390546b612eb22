using System;
using Wary.Raw;

namespace Wary
{
    /// <summary>A range of numbers, which may be written as a pair: (0, 100).</summary>
    public struct Interval
    {
        public double Low, High;

        public Interval(double low, double high) => (Low, High) = (low, high);

        public static implicit operator Interval((double Low, double High) pair) => new Interval(pair.Low, pair.High);
    }

    /// <summary>A point of a curve, which may be written as a pair: (0.5, 1).</summary>
    public struct CurveKey
    {
        public double X, Y;

        public CurveKey(double x, double y) => (X, Y) = (x, y);

        public static implicit operator CurveKey((double X, double Y) pair) => new CurveKey(pair.X, pair.Y);
    }

    /// <summary>How fast a meter falls in each stage; null means <see cref="AwarenessDef.Decay"/>.</summary>
    public unsafe struct StageDecay
    {
        public double? Unaware, Suspicious, Alerted, Aware;

        internal static StageDecay Read(double* rates) => new StageDecay
        {
            Unaware = Unset.Read(rates[Native.WARY_UNAWARE]),
            Suspicious = Unset.Read(rates[Native.WARY_SUSPICIOUS]),
            Alerted = Unset.Read(rates[Native.WARY_ALERTED]),
            Aware = Unset.Read(rates[Native.WARY_AWARE]),
        };

        internal readonly void Write(double* rates)
        {
            rates[Native.WARY_UNAWARE] = Unaware ?? Native.WARY_UNSET;
            rates[Native.WARY_SUSPICIOUS] = Suspicious ?? Native.WARY_UNSET;
            rates[Native.WARY_ALERTED] = Alerted ?? Native.WARY_UNSET;
            rates[Native.WARY_AWARE] = Aware ?? Native.WARY_UNSET;
        }
    }

    public partial class CheckDef
    {
        /// <summary>Called on each scratch world that a timing runs in: register normalizers here.</summary>
        public Action<World>? Setup { get; set; }
    }

    public partial class PlayerDef
    {
        /// <summary>Called once on the new, empty world: register the functions that the profiles name.</summary>
        public Action<World>? Setup { get; set; }

        /// <summary>Fetches a mesh of the level, in metres. Without it, a level with meshes is an error.</summary>
        public Func<string, MeshData>? ReadMesh { get; set; }
    }
}
