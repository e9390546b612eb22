using System;
using System.Collections.Generic;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>Maps a raw strength or a combined score. It must depend on its argument alone.</summary>
    public delegate double NormalizerFunction(double value);

    /// <summary>A selector test's value, or null without data. The target may be a record without an actor.</summary>
    public delegate double? TestFunction(ActorId observer, ActorId target);

    /// <summary>A place test's value for one position, or null without data.</summary>
    public delegate double? PlaceTestFunction(ActorId observer, Vec3 position);

    /// <summary>An attribute of an actor that does not store it, or null.</summary>
    public delegate double? AttributeFunction(ActorId actor);

    /// <summary>
    /// Overwrites the candidates' perception scores, with <see cref="World.Reject"/> to filter one out.
    /// </summary>
    public delegate void QueryFunction(ActorId observer, ReadOnlySpan<ActorId> targets, Span<double> scores);

    /// <summary>A custom sense. Besides reading, it may report stimuli, cast rays and set facts.</summary>
    public delegate void SenseFunction(ActorId observer, NameId sense);

    /// <summary>Answers rays, which arrive marked clear, by setting their <c>Transmission</c>.</summary>
    public delegate void RayFunction(Span<RayQuery> rays);

    // The host's functions run on the thread that called wary, and may only read the world. If one throws, the call
    // that caused it finishes without its answer and then throws that exception.
    public sealed unsafe partial class World
    {
        /// <summary>The score by which a <see cref="QueryFunction"/> filters a candidate out.</summary>
        public const double Reject = WARY_UNSET;

        private readonly Dictionary<(Type, string?), Context> contexts = new Dictionary<(Type, string?), Context>();

        private delegate int Registrar(wary_world* world, byte* name, IntPtr function, void* context);

        public void RegisterNormalizer(string name, NormalizerFunction function) =>
            Register(wary_register_normalizer, name, Callbacks.Normalizer.Pointer, function);

        public void RegisterTest(string name, TestFunction function) =>
            Register(wary_register_test, name, Callbacks.Test.Pointer, function);

        public void RegisterPlaceTest(string name, PlaceTestFunction function) =>
            Register(wary_register_place_test, name, Callbacks.PlaceTest.Pointer, function);

        public void RegisterAttribute(string name, AttributeFunction function) =>
            Register(wary_register_attribute, name, Callbacks.Attribute.Pointer, function);

        public void RegisterQuery(string name, QueryFunction function) =>
            Register(wary_register_query, name, Callbacks.Query.Pointer, function);

        public void RegisterSense(string name, SenseFunction function) =>
            Register(wary_register_sense, name, Callbacks.Sense.Pointer, function);

        /// <summary>Has the host's physics answer all rays in place of the occluders; null goes back to them.</summary>
        public void SetRays(RayFunction? function) => Register(
            (world, _, thunk, context) => wary_world_set_rays(world, thunk, context),
            null, Callbacks.Rays.Pointer, function);

        /// <summary>Keeps the function alive from when the library takes it until another replaces it.</summary>
        private void Register<T>(Registrar registrar, string? name, IntPtr thunk, T? function) where T : class
        {
            using var arena = new Arena();
            Context context = function == null ? default : new Context(function);
            try
            {
                Check(registrar(Handle, arena.Text(name), function == null ? IntPtr.Zero : thunk, context.Pointer));
            }
            catch
            {
                context.Dispose();
                throw;
            }
            contexts.GetValueOrDefault((typeof(T), name)).Dispose();
            contexts[(typeof(T), name)] = context;
        }
    }
}
