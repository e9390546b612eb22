using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>The light where no zone holds. It starts at 1, to which lamps add nothing.</summary>
        public double Ambient
        {
            get => wary_world_ambient(Handle);
            set => Check(wary_world_set_ambient(Handle, value));
        }

        public LampId CreateLamp(LampDef def)
        {
            using var arena = new Arena();
            ulong lamp;
            Check(wary_lamp_create(Handle, arena.Def(def), &lamp));
            return (LampId)lamp;
        }

        public void DestroyLamp(LampId lamp) => Check(wary_lamp_destroy(Handle, (ulong)lamp));

        public LampDef GetLamp(LampId lamp)
        {
            wary_lamp_def def;
            Check(wary_lamp_get(Handle, (ulong)lamp, &def, (uint)sizeof(wary_lamp_def)));
            return new LampDef(&def);
        }

        public void UpdateLamp(LampId lamp, LampDef def)
        {
            using var arena = new Arena();
            Check(wary_lamp_update(Handle, (ulong)lamp, arena.Def(def)));
        }

        /// <summary>
        /// Moves and turns a lamp. What is left out keeps its value. A carried lamp is put down, by default just where
        /// it is.
        /// </summary>
        public void PlaceLamp(LampId lamp, Vec3? position = null, Vec3? direction = null)
        {
            Vec3 place, way;
            Check(wary_lamp_place(
                Handle, (ulong)lamp, Unset.Pointer(position, &place), Unset.Pointer(direction, &way)));
        }

        public void SetLampIntensity(LampId lamp, double intensity) =>
            Check(wary_lamp_set_intensity(Handle, (ulong)lamp, intensity));

        public void EnableLamp(LampId lamp, bool enabled) =>
            Check(wary_lamp_enable(Handle, (ulong)lamp, enabled ? 1 : 0));

        /// <summary>The light that sight finds on an actor, before its camouflage: the value for a light gem.</summary>
        public double GetLight(ActorId actor)
        {
            double light;
            Check(wary_actor_light(Handle, (ulong)actor, &light));
            return light;
        }

        public double GetLightAt(Vec3 position)
        {
            double light;
            Check(wary_light_at(Handle, (double*)&position, &light, 1));
            return light;
        }

        public void GetLightAt(ReadOnlySpan<Vec3> positions, Span<double> lights)
        {
            uint count = Bounds.Batch(positions.Length, lights.Length);
            fixed (Vec3* places = positions)
            fixed (double* first = lights)
                Check(wary_light_at(Handle, (double*)places, first, count));
        }
    }
}
