using System;
using System.IO;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // A recording may start at any moment between calls. If its writer or the allocator fails later, it ends there and
    // the game goes on.
    public sealed unsafe partial class World
    {
        private StreamSink? sink;

        /// <summary>Records to a ring in memory, which by default keeps the last minute.</summary>
        public void StartRecording(RecordingDef? def = null)
        {
            using var arena = new Arena();
            Check(wary_recording_start(Handle, arena.Def(def)));
        }

        /// <summary>Records to a file. Each step is handed to the system at once, so a crash loses nothing.</summary>
        public void StartRecording(string path, RecordingDef? def = null)
        {
            using var arena = new Arena();
            byte* text = arena.Text(path ?? throw new ArgumentNullException(nameof(path)));
            wary_file_error error;
            WaryFileException.Check(
                wary_file_record(Handle, text, arena.Def(def), &error, (uint)sizeof(wary_file_error)), &error);
        }

        /// <summary>
        /// Records to a stream, which is flushed after each step and may only read the world. Unless
        /// <paramref name="leaveOpen"/> is set or this call fails, it is disposed when the recording ends.
        /// </summary>
        public void StartRecording(Stream stream, RecordingDef? def = null, bool leaveOpen = false)
        {
            using var arena = new Arena();
            wary_recording_def* raw = arena.Def(def ?? new RecordingDef());
            var made = new StreamSink(stream, leaveOpen);
            raw->write = StreamSink.Write.Pointer;
            raw->context = made.Context.Pointer;
            try
            {
                CheckRecording(wary_recording_start(Handle, raw), made);
            }
            catch
            {
                made.Context.Dispose();
                throw;
            }
            ReplaceSink(made);
        }

        /// <summary>A copy of the ring, as a whole recording. It goes on recording.</summary>
        public byte[] ReadRecording()
        {
            ulong length;
            Check(wary_recording_read(Handle, null, 0, &length));
            var bytes = new byte[length];
            fixed (byte* first = bytes)
                Check(wary_recording_read(Handle, first, length, &length));
            return bytes;
        }

        /// <summary>How much has been recorded, and why the recording ended if it did so early.</summary>
        public RecordingStatus GetRecordingStatus()
        {
            RecordingStatus status;
            Check(wary_recording_get(Handle, (wary_recording_status*)&status, (uint)sizeof(RecordingStatus)));
            return status;
        }

        /// <summary>
        /// Ends the recording and frees its ring, as disposing the world does. If it had ended early, this throws the
        /// cause, with what the stream threw as the inner exception.
        /// </summary>
        public void StopRecording()
        {
            int status = wary_recording_stop(Handle);
            StreamSink? stopped = status == WARY_BUSY ? null : sink;
            if (stopped != null)
                ReplaceSink(null);
            CheckRecording(status, stopped);
        }

        private void CheckRecording(int status, StreamSink? writer)
        {
            if (status != WARY_OK && writer?.Fault is Exception fault)
                throw new WaryException(
                    (Status)status, $"{Utf8.Read(wary_world_error(handle))}: {fault.Message}", fault);
            Check(status);
        }

        private void ReplaceSink(StreamSink? next)
        {
            sink?.Context.Dispose();
            sink = next;
        }
    }
}
