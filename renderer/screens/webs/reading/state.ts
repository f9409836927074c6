import { create } from 'zustand'
import type { ProxyState } from '../../../../main/preview/window-proxy.ts'
import { onEvent } from '../../../api/api.ts'

export const useProxy = create<{ state?: ProxyState }>(() => ({}))

onEvent('proxyChanged', (state) => useProxy.setState({ state }))
