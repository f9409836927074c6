import { fileWriter, ParquetWriter } from 'hyparquet-writer'

type Schema = ConstructorParameters<typeof ParquetWriter>[0]['schema']

/** The type of a value. A list names the type of its items, and any value may be missing. */
export type Shape = 'text' | 'integer' | 'number' | [Shape] | { [field: string]: Shape }

const PRIMITIVES = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT32' },
  number: { type: 'DOUBLE' },
} as const

/** Roughly how many bytes are held before they are written as a row group. */
const GROUP_BYTES = 16 * 2 ** 20

function fieldsOf(shape: Record<string, Shape>): Schema {
  return Object.entries(shape).flatMap(([name, field]) => elementsOf(name, field))
}

function elementsOf(name: string, shape: Shape): Schema {
  const field = { name, repetition_type: 'OPTIONAL' } as const
  if (typeof shape === 'string') return [{ ...field, ...PRIMITIVES[shape] }]
  if (!Array.isArray(shape)) return [{ ...field, num_children: Object.keys(shape).length }, ...fieldsOf(shape)]
  return [
    { ...field, converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...elementsOf('element', shape[0]),
  ]
}

/** A Parquet file of any length, written a row group at a time. */
export class ParquetFile {
  readonly #writer: ParquetWriter
  readonly #names: string[]
  #rows: unknown[][] = []
  #bytes = 0

  constructor(path: string, columns: Record<string, Shape>, stamp: object) {
    this.#names = Object.keys(columns)
    this.#writer = new ParquetWriter({
      writer: fileWriter(path),
      schema: [{ name: 'root', num_children: this.#names.length }, ...fieldsOf(columns)],
      kvMetadata: [{ key: 'pagewalk', value: JSON.stringify(stamp) }],
    })
  }

  /** `row` is in the order of the columns, and `bytes` is a guess at its size. */
  add(row: unknown[], bytes: number): void {
    this.#rows.push(row)
    this.#bytes += bytes
    if (this.#bytes > GROUP_BYTES) this.#flush()
  }

  close(): void {
    this.#flush()
    this.#writer.finish()
  }

  #flush(): void {
    const rows = this.#rows
    const columnData = this.#names.map((name, at) => ({
      name,
      data: rows.map((row) => row[at] ?? null),
      offsetIndex: false,
    }))
    if (rows.length) this.#writer.write({ columnData, rowGroupSize: rows.length })
    this.#rows = []
    this.#bytes = 0
  }
}
