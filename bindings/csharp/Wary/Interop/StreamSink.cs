using System;
using System.IO;
using Wary.Raw;

namespace Wary
{
    /// <summary>A stream as a recording's writer. What it throws is kept here, away from the game's step.</summary>
    internal sealed unsafe class StreamSink
    {
        public static readonly Thunk<wary_write_fn> Write = new(CallWrite);

        private readonly Stream stream;
        private readonly bool leaveOpen;

        public StreamSink(Stream stream, bool leaveOpen)
        {
            if (!(stream ?? throw new ArgumentNullException(nameof(stream))).CanWrite)
                throw new ArgumentException("the stream cannot be written to", nameof(stream));
            (this.stream, this.leaveOpen, Context) = (stream, leaveOpen, new Context(this));
        }

        public Context Context { get; }

        /// <summary>The first exception, which ended the recording.</summary>
        public Exception? Fault { get; private set; }

        private void Take(byte* bytes, ulong length)
        {
            // A block may be longer than a span.
            for (ulong done = 0; done < length; done += int.MaxValue)
                stream.Write(new ReadOnlySpan<byte>(bytes + done, (int)Math.Min(length - done, int.MaxValue)));
            if (length > 0)
                stream.Flush();
            else if (!leaveOpen)
                stream.Dispose();
        }

        [MonoPInvokeCallback(typeof(wary_write_fn))]
        private static int CallWrite(void* context, void* bytes, ulong length)
        {
            var guard = Guard.Enter();
            var sink = Guard.Target<StreamSink>(context);
            try { sink.Take((byte*)bytes, length); }
            catch (Exception exception) { sink.Fault ??= exception; }
            guard.Leave();
            return sink.Fault == null ? 1 : 0;
        }
    }
}
