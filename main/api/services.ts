/** Each is loaded at its first call, which keeps the launch short. */
export const SERVICES = {
  agreement: () => import('./services/agreement.ts'),
  browse: () => import('./services/browse.ts'),
  files: () => import('./services/files.ts'),
  graphs: () => import('./services/graphs.ts'),
  handheld: () => import('./services/handheld.ts'),
  label: () => import('./services/label.ts'),
  logins: () => import('./services/logins.ts'),
  model: () => import('./services/model.ts'),
  scheme: () => import('./services/scheme.ts'),
  serving: () => import('./services/serving.ts'),
  tasks: () => import('./services/tasks.ts'),
  transfer: () => import('./services/transfer.ts'),
  webs: () => import('./services/webs.ts'),
  workspace: () => import('./services/workspace.ts'),
}

export type ServiceName = keyof typeof SERVICES

type Service<Name extends ServiceName> = Awaited<
  ReturnType<Awaited<ReturnType<(typeof SERVICES)[Name]>>['createService']>
>

type Remote<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never
}

/** What a window can call: every method of every service, answered by a promise. */
export type Api = { [Name in ServiceName]: Remote<Service<Name>> }
