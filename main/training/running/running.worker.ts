import { parentPort, workerData } from 'node:worker_threads'
import { messageOf } from '../../../engine/errors.ts'
import { giveWay } from '../../background.ts'
import { Workspace } from '../../workspace/workspace.ts'
import { Learner, type LearnRequest } from './learner.ts'

giveWay()

const learner = new Learner(await Workspace.open(workerData))

parentPort?.on('message', async (request: LearnRequest) =>
  parentPort?.postMessage(await learner.learn(request).catch((error) => ({ failure: messageOf(error) }))),
)
