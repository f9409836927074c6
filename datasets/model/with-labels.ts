// Usage: npx tsx datasets/model/with-labels.ts MAIN_TEXT OUT
// Copies the folder of main texts to OUT, with the labels of labels.jsonl in its gold files.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [folder, out] = process.argv.slice(2)
const lines = readFileSync(new URL('labels.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
const labelled = new Map(
  lines
    .map((line): { page: string; labels: Record<string, string[]> } => JSON.parse(line))
    .map(({ page, labels }) => [`${page}.gold.json`, labels]),
)

mkdirSync(out, { recursive: true })
for (const name of readdirSync(folder)) {
  const bytes = readFileSync(join(folder, name))
  const labels = labelled.get(name)
  const atoms = labels && Object.entries(labels).flatMap(([label, paths]) => paths.map((path) => ({ path, label })))
  writeFileSync(
    join(out, name),
    atoms ? JSON.stringify({ ...JSON.parse(bytes.toString()), layout: false, atoms }) : bytes,
  )
}
