import { type StoreApi, type UseBoundStore, useStore } from 'zustand'

/** A plain object's store as a React hook, like those that `create` makes. */
export function hookOf<State>(store: StoreApi<State>): UseBoundStore<StoreApi<State>> {
  return Object.assign((select: (state: State) => unknown) => useStore(store, select), store) as UseBoundStore<
    StoreApi<State>
  >
}
