// Usage: npx tsx datasets/drift/train.ts DATA
// Fits the weights by which regions are found again, and writes them into the engine.
import { writeFileSync } from 'node:fs'
import { fitWeights } from './fit.ts'
import { type Lesson, lessonOf } from './lessons.ts'
import { pairsIn } from './pairs.ts'

const OUT = new URL('../../engine/webs/relocate/weights.json', import.meta.url)

const lessons: Lesson[] = []
for await (const pair of pairsIn(process.argv[2])) lessons.push(lessonOf(pair))
writeFileSync(OUT, `${JSON.stringify(fitWeights(lessons), null, 2)}\n`)
