import { parentPort, workerData } from 'node:worker_threads'
import { pageDoubt } from '../../engine/assist/doubt.ts'
import { schemeFor } from '../../engine/methods/method.ts'
import { prepareRanking, type Ranker, segmentFor } from '../../engine/methods/rank.ts'
import type { OwnData } from '../../engine/page/own-data.ts'
import { giveWay } from '../background.ts'
import { FileStore } from './file-store.ts'
import { type PageRecord, readCapture } from './page-store.ts'

giveWay()

const { folder, ranker } = workerData as { folder: string; ranker: Ranker }
const files = new FileStore(folder)

type Question = { record: PageRecord; own?: OwnData } & Pick<Ranker, 'method' | 'outside'>

async function doubtOf({ record, own, ...onPage }: Question): Promise<number> {
  try {
    return pageDoubt(
      prepareRanking(segmentFor({ ...(await readCapture(files, record)), own }, ranker), {
        ...ranker,
        ...onPage,
      }).rank(),
      schemeFor(ranker),
    )
  } catch {
    // The page goes to the end of the queue, and says what is wrong with it when it is opened.
    return 0
  }
}

parentPort?.on('message', async (question: Question) => parentPort?.postMessage(await doubtOf(question)))
