using System;
using Wary.Raw;

namespace Wary
{
    /// <summary>
    /// What a world calls. Each is static, for ahead-of-time compilers, and finds its delegate by context.
    /// </summary>
    internal static unsafe class Callbacks
    {
        public static readonly Thunk<wary_normalizer_fn> Normalizer = new(CallNormalizer);
        public static readonly Thunk<wary_test_fn> Test = new(CallTest);
        public static readonly Thunk<wary_place_test_fn> PlaceTest = new(CallPlaceTest);
        public static readonly Thunk<wary_attribute_fn> Attribute = new(CallAttribute);
        public static readonly Thunk<wary_query_fn> Query = new(CallQuery);
        public static readonly Thunk<wary_sense_fn> Sense = new(CallSense);
        public static readonly Thunk<wary_rays_fn> Rays = new(CallRays);
        public static readonly Thunk<wary_scheduler_fn> Scheduler = new(CallScheduler);

        [MonoPInvokeCallback(typeof(wary_normalizer_fn))]
        private static double CallNormalizer(void* context, double value)
        {
            var guard = Guard.Enter();
            double result = 0;
            try { result = Guard.Target<NormalizerFunction>(context)(value); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
            return result;
        }

        [MonoPInvokeCallback(typeof(wary_test_fn))]
        private static double CallTest(void* context, wary_world* world, ulong observer, ulong target)
        {
            var guard = Guard.Enter();
            double? result = null;
            try { result = Guard.Target<TestFunction>(context)((ActorId)observer, (ActorId)target); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
            return result ?? Native.WARY_UNSET;
        }

        [MonoPInvokeCallback(typeof(wary_place_test_fn))]
        private static double CallPlaceTest(void* context, wary_world* world, ulong observer, double* position)
        {
            var guard = Guard.Enter();
            double? result = null;
            try { result = Guard.Target<PlaceTestFunction>(context)((ActorId)observer, *(Vec3*)position); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
            return result ?? Native.WARY_UNSET;
        }

        [MonoPInvokeCallback(typeof(wary_attribute_fn))]
        private static double CallAttribute(void* context, wary_world* world, ulong actor)
        {
            var guard = Guard.Enter();
            double? result = null;
            try { result = Guard.Target<AttributeFunction>(context)((ActorId)actor); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
            return result ?? Native.WARY_UNSET;
        }

        [MonoPInvokeCallback(typeof(wary_query_fn))]
        private static void CallQuery(
            void* context, wary_world* world, ulong observer, ulong* targets, double* scores, uint count)
        {
            var guard = Guard.Enter();
            var ids = new ReadOnlySpan<ActorId>(targets, (int)count);
            try { Guard.Target<QueryFunction>(context)((ActorId)observer, ids, new Span<double>(scores, (int)count)); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
        }

        [MonoPInvokeCallback(typeof(wary_sense_fn))]
        private static void CallSense(void* context, wary_world* world, ulong observer, uint sense)
        {
            var guard = Guard.Enter();
            try { Guard.Target<SenseFunction>(context)((ActorId)observer, (NameId)sense); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
        }

        [MonoPInvokeCallback(typeof(wary_rays_fn))]
        private static void CallRays(void* context, wary_ray* rays, uint stride, uint count)
        {
            var guard = Guard.Enter();
            // A span cannot skip the fields that a later library has added, so its rays go one at a time.
            uint batch = stride == sizeof(RayQuery) ? count : 1;
            try
            {
                for (ulong i = 0; i < count; i += batch)
                    Guard.Target<RayFunction>(context)(new Span<RayQuery>((byte*)rays + i * stride, (int)batch));
            }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
        }

        [MonoPInvokeCallback(typeof(wary_scheduler_fn))]
        private static void CallScheduler(void* context, IntPtr job, void* jobContext, uint count)
        {
            var guard = Guard.Enter();
            try { Guard.Target<Jobs>(context).Schedule(job, jobContext, (int)count); }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
        }
    }
}
