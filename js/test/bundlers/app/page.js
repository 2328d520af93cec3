import { createElement } from 'react';
import { job } from '../job.js';
import { InBrowser } from './in-browser.js';

export const dynamic = 'force-dynamic';

export default async function Page() {
  return createElement('main', null, createElement('p', null, await job()), createElement(InBrowser));
}
