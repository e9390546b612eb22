using System;
using System.Threading;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        private wary_pool* pool;

        /// <summary>
        /// Spreads each step over native threads, the caller's included. Results do not depend on it.
        /// </summary>
        public void SetThreads(int threads)
        {
            wary_pool* made = null;
            if (threads != 1)
                WaryException.Check(wary_pool_create((uint)threads, &made), $"cannot start {threads} threads");
            try
            {
                // C# 9 cannot take the address of an imported function, so the pool is reached through a callback.
                SetScheduler(made == null ? null : jobs => jobs.RunOn(pool), threads);
            }
            catch
            {
                wary_pool_destroy(made);
                throw;
            }
            pool = made;
        }

        /// <summary>
        /// Spreads each step over the host's own job system, which calls <see cref="Jobs.Run"/> for each index and
        /// returns when all are done. Null goes back to one thread.
        /// </summary>
        public void SetScheduler(Action<Jobs>? scheduler, int threads)
        {
            Register(
                (world, _, thunk, context) => wary_world_set_scheduler(world, thunk, context, checked((uint)threads)),
                null, Callbacks.Scheduler.Pointer, scheduler == null ? null : new Jobs(scheduler));
            wary_pool_destroy(pool);
            pool = null;
        }
    }

    /// <summary>The independent jobs of one part of a step, valid until the scheduler returns.</summary>
    public sealed unsafe class Jobs
    {
        private const int Done = 0, Waiting = 1, Running = 2;

        private readonly Action<Jobs> scheduler;
        private int[] states = Array.Empty<int>();
        private IntPtr job;
        private void* context;

        internal Jobs(Action<Jobs> scheduler) => this.scheduler = scheduler;

        public int Count { get; private set; }

        /// <summary>Runs one job, on any thread. One that has been started is not run again.</summary>
        public void Run(int index)
        {
            ref int state = ref states[Bounds.Check(index, Count)];
            if (Interlocked.CompareExchange(ref state, Running, Waiting) != Waiting)
                return;
            ((delegate* unmanaged[Cdecl]<void*, uint, void>)job)(context, (uint)index);
            Volatile.Write(ref state, Done);
        }

        internal void RunOn(wary_pool* pool)
        {
            wary_pool_run(pool, job, context, (uint)Count);
            Array.Clear(states, 0, Count);
        }

        internal void Schedule(IntPtr function, void* functionContext, int count)
        {
            if (states.Length < count)
                states = new int[2 * count];
            job = function;
            context = functionContext;
            Count = count;
            states.AsSpan(0, count).Fill(Waiting);
            try
            {
                scheduler(this);
            }
            finally
            {
                Finish();
            }
        }

        /// <summary>The step needs every job done, even where the scheduler threw or returned early.</summary>
        private void Finish()
        {
            for (int i = 0; i < Count; i++)
            {
                Run(i);
                for (var spin = new SpinWait(); Volatile.Read(ref states[i]) != Done;)
                    spin.SpinOnce();
            }
        }
    }
}
