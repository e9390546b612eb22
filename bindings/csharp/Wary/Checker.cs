using System;
using System.Collections.Generic;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>Finds profiles that cannot load or cannot work, and times those that can.</summary>
    public static unsafe class Checker
    {
        /// <summary>
        /// Why the profile would be refused, such as ("senses.eyes.range", "is -3, but must be at least 0"), or null.
        /// Without a world, any name passes for a registered function.
        /// </summary>
        public static (string Path, string Message)? Validate(ProfileDef profile, World? world = null)
        {
            using var arena = new Arena();
            wary_problem problem = default;
            int status = wary_profile_validate(
                world == null ? null : world.Handle, arena.Def(profile), &problem, (uint)sizeof(wary_problem));
            return status == WARY_OK ? null : (Utf8.Read(problem.path)!, Utf8.Read(problem.message)!);
        }

        /// <summary>What can never work in the profile, in any level; none for a sound one.</summary>
        public static ProfileWarning[] Check(ProfileDef profile, CheckDef? def = null) =>
            Lists.All<ProfileWarning>(warnings =>
            {
                using var call = new Call(profile, def);
                uint count;
                fixed (ProfileWarning* first = warnings)
                    call.Check(wary_check(call.Profile, call.Def,
                        (wary_warning*)first, (uint)sizeof(ProfileWarning), (uint)warnings.Length, &count));
                return (int)count;
            });

        /// <summary>How long an intruder in the open takes to raise each stage, by distance and light.</summary>
        public static Timing[] Time(ProfileDef profile, CheckDef? def = null) => Lists.All<Timing>(timings =>
        {
            using var call = new Call(profile, def);
            uint count;
            fixed (Timing* first = timings)
                call.Check(wary_check_timings(
                    call.Profile, call.Def, (wary_timing*)first, (uint)sizeof(Timing), (uint)timings.Length, &count));
            return (int)count;
        });

        /// <summary>How long a full meter takes to fall to each stage once the intruder has gone.</summary>
        public static Calming Calm(ProfileDef profile, CheckDef? def = null)
        {
            using var call = new Call(profile, def);
            Calming calming;
            call.Check(wary_check_calming(call.Profile, call.Def, (wary_calming*)&calming, (uint)sizeof(Calming)));
            return calming;
        }

        /// <summary>The arguments of one call, and the scratch worlds that it sets up.</summary>
        private sealed class Call : IDisposable
        {
            public readonly wary_profile_def* Profile;
            public readonly wary_check_def* Def;

            private static readonly Thunk<wary_check_setup_fn> Setup = new(CallSetup);

            private readonly Arena arena = new Arena();
            private readonly List<World> worlds = new List<World>();
            private readonly ProfileDef profile;
            private readonly Action<World>? setup;
            private readonly Context context;

            public Call(ProfileDef profile, CheckDef? def)
            {
                this.profile = profile;
                Profile = arena.Def(profile);
                Def = arena.Def(def);
                setup = def?.Setup;
                if (setup == null)
                    return;
                context = new Context(this);
                Def->setup = Setup.Pointer;
                Def->context = context.Pointer;
            }

            public void Check(int status)
            {
                Guard.Rethrow();
                if (status == WARY_OK)
                    return;
                string cause = Validate(profile) is var (path, message) ? $"{path} {message}"
                    : status == WARY_NOT_FOUND ? "the profile names a normalizer that Setup did not register"
                    : $"cannot check with this CheckDef: {((Status)status).Word()}";
                throw new WaryException((Status)status, cause);
            }

            public void Dispose()
            {
                worlds.ForEach(world => world.Release());
                context.Dispose();
                arena.Dispose();
            }

            [MonoPInvokeCallback(typeof(wary_check_setup_fn))]
            private static void CallSetup(void* context, wary_world* scratch)
            {
                var guard = Guard.Enter();
                try
                {
                    var call = Guard.Target<Call>(context);
                    var world = new World(scratch);
                    call.worlds.Add(world);
                    call.setup!(world);
                }
                catch (Exception exception) { guard.Keep(exception); }
                guard.Leave();
            }
        }
    }
}
