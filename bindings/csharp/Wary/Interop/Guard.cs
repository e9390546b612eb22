using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Wary
{
    /// <summary>
    /// Surrounds a callback. An exception must not unwind through C, so the first is kept until the call that caused
    /// the callback returns. Callbacks run on the thread of that call.
    /// </summary>
    internal ref struct Guard
    {
        [ThreadStatic] private static ExceptionDispatchInfo? pending;
        [ThreadStatic] private static int depth;

        // Held aside, so that the calls which this callback makes do not throw an earlier callback's exception.
        private ExceptionDispatchInfo? first;

        public static bool Inside => depth > 0;

        public static void RefuseInside(string act)
        {
            if (Inside)
                throw new WaryException(Status.Busy, $"a callback cannot {act}");
        }

        public static Guard Enter()
        {
            var guard = new Guard { first = pending };
            pending = null;
            depth++;
            return guard;
        }

        public void Keep(Exception exception) => first ??= ExceptionDispatchInfo.Capture(exception);

        public readonly void Leave()
        {
            pending = first;
            depth--;
        }

        public static void Rethrow()
        {
            var thrown = pending;
            pending = null;
            thrown?.Throw();
        }

        /// <summary>The object behind a callback's context.</summary>
        public static unsafe T Target<T>(void* context) => (T)GCHandle.FromIntPtr((IntPtr)context).Target;
    }

    /// <summary>Makes an object a callback's context until it is disposed.</summary>
    internal readonly unsafe struct Context : IDisposable
    {
        private readonly GCHandle handle;

        public Context(object target) => handle = GCHandle.Alloc(target);

        public void* Pointer => (void*)GCHandle.ToIntPtr(handle);

        public void Dispose()
        {
            if (handle.IsAllocated)
                handle.Free();
        }
    }

    /// <summary>
    /// Ahead-of-time compilers, which know this attribute by name, make such a method callable from C.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => DelegateType = type;

        public Type DelegateType { get; }
    }

    /// <summary>A static method's address, together with the delegate that keeps it valid.</summary>
    internal sealed class Thunk<T> where T : Delegate
    {
        public Thunk(T method) => (Method, Pointer) = (method, Marshal.GetFunctionPointerForDelegate(method));

        public T Method { get; }

        public IntPtr Pointer { get; }
    }
}
