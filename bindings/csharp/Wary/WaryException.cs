using System;
using Wary.Raw;

namespace Wary
{
    /// <summary>A call that the library refused, with its message. The call changed nothing.</summary>
    public class WaryException : Exception
    {
        public WaryException(Status status, string? message) : base(message ?? status.Word()) => Status = status;

        internal WaryException(Status status, string message, Exception inner) : base(message, inner) =>
            Status = status;

        public Status Status { get; }

        /// <summary>For the calls that have no message to give.</summary>
        internal static void Check(int status, string cause)
        {
            Guard.Rethrow();
            if (status != Native.WARY_OK)
                throw new WaryException((Status)status, $"{cause}: {((Status)status).Word()}");
        }
    }

    /// <summary>A fault in a file. Its message reads "file:line:column: cause".</summary>
    public sealed unsafe class WaryFileException : WaryException
    {
        private WaryFileException(Status status, wary_file_error* error) : base(status, Utf8.Read(error->text)) =>
            (Place, Cause) = (new FilePlace(error->file, error->line, error->column), Utf8.Read(error->message)!);

        public FilePlace Place { get; }

        public string Cause { get; }

        internal static void Check(int status, wary_file_error* error)
        {
            Guard.Rethrow();
            if (status != Native.WARY_OK)
                throw new WaryFileException((Status)status, error);
        }
    }

    /// <summary>Lines and columns count from 1, and are 0 where no line is meant.</summary>
    public readonly struct FilePlace
    {
        internal unsafe FilePlace(byte* file, uint line, uint column) =>
            (File, Line, Column) = (Utf8.Read(file)!, (int)line, (int)column);

        public string File { get; }

        public int Line { get; }

        public int Column { get; }

        public override string ToString() => $"{File}:{Line}:{Column}";
    }
}
