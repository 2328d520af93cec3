import { job } from './job.js';

job(new URLSearchParams(location.search).get('worker') ?? true)
  .catch(String)
  .then((text) => (document.querySelector('output').textContent = text));
