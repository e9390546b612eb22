using System.Collections.Generic;
using Wary.Raw;

namespace Wary
{
    /// <summary>A row of the field table, from which an editor can build its forms.</summary>
    public sealed unsafe class Field
    {
        // The table is static, so its rows can be read in place.
        private readonly wary_field* row;

        private Field(wary_field* row) => this.row = row;

        /// <summary>As files write it. A dotted name is a nested map.</summary>
        public string Name => Utf8.Read(row->name)!;

        public string Help => Utf8.Read(row->help)!;

        /// <summary>"m", "s", "deg", "1/s", "m/s" or "".</summary>
        public string Unit => Utf8.Read(row->unit)!;

        public FieldType Type => (FieldType)row->type;

        public FieldFlag Flags => (FieldFlag)row->flags;

        /// <summary>The kind of def that a field of defs holds.</summary>
        public DefKind Child => (DefKind)row->child;

        public double Min => row->min;

        public double Max => row->max;

        /// <summary>The default, or the first of a pair's; null where an optional field has none.</summary>
        public double? Initial => Unset.Read(row->initial);

        public double InitialSecond => row->initial_second;

        public IReadOnlyList<string> Choices
        {
            get
            {
                uint count = 0;
                while (row->choices != null && row->choices[count] != null)
                    count++;
                return Lists.Texts(row->choices, count);
            }
        }

        /// <summary>The rows of one kind of def, in the order that a form shows them.</summary>
        public static IReadOnlyList<Field> Of(DefKind kind)
        {
            var fields = new List<Field>();
            for (wary_field* row; (row = Native.wary_field_at((int)kind, (uint)fields.Count)) != null;)
                fields.Add(new Field(row));
            return fields;
        }

        /// <summary>Whether a sense of this type has the field.</summary>
        public bool AppliesTo(SenseType type) => (row->sense_types & (1 << (int)type)) != 0;
    }
}
