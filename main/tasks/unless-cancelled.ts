/** For work that cannot be stopped, such as a page that loads. It goes on, but nobody need wait for it. */
export function unlessCancelled<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason)
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel))
  })
}
