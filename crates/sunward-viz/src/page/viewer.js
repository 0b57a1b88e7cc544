// Built from web/viewer by `npm run build`.
"use strict";(()=>{function g(a){return a.toLocaleString("en")}function E(a){if(Number.isInteger(a)||!Number.isFinite(a))return String(a);let t=n=>Number(a.toPrecision(n)),e=t(13)===t(11)?11:7;return String(t(Math.max(e,Math.
floor(Math.log10(Math.abs(a)))+4)))}function f(a,t={},...e){let n=Object.assign(document.createElement(a),t);return n.append(...e),n}function x(a,t){let e=a.querySelector(
t);if(e===null)throw new Error(`the page has no ${t}`);return e}function y(a,t,e){return Math.max(t,Math.min(e,a))}var L=class{zoom=1;corner;#e;#t;#n;constructor(t,e,n){this.corner=this.#e=t,this.#t=e,this.#n=n}get span(){return[this.#t[0]/this.zoom,this.#t[1]/this.zoom]}pointAt(t){
let e=this.span;return[this.corner[0]+t[0]*e[0],this.corner[1]+t[1]*e[1]]}sharesOf(t){let e=this.span;return[(t[0]-this.corner[0])/e[0],(t[1]-this.corner[1])/e[1]]}move(t,e,n=e){
let i=this.pointAt(e);this.zoom=y(this.zoom*t,1,this.#n);let o=this.span,r=s=>{let l=this.#e[s];return y(i[s]-n[s]*o[s],l,l+this.#t[s]-o[s])};this.corner=[r(0),
r(1)]}reveal(t){let e=this.sharesOf(t);this.move(1,e,[y(e[0],.1,.9),y(e[1],.1,.9)])}};async function _(a){let t=atob(a),e=new Uint8Array(t.length);for(let i=0;i<t.length;i++)e[i]=t.charCodeAt(i);let n=new Blob([e]).stream().pipeThrough(new DecompressionStream(
"deflate"));return new Uint8Array(await new Response(n).arrayBuffer())}var U=class{#e;#t;#n;constructor(t,e){this.#e=t,this.#t=new DataView(t.buffer),this.#n=e}integer(){
let t=0;for(let e=1,n=128;n>=128;e*=128)n=this.#e[this.#n++],t+=(n&127)*e;return t&1?-(t+1)/2:t/2}float(){return this.#t.getFloat64((this.#n+=8)-8,!0)}figures(t){
let e=new Float64Array(t.length),n=[0,0];for(let i=0;i<e.length;i++){let o=this.integer(),r=t[i]<0?0:e[t[i]];o===0?e[i]=this.float():e[i]=r+n[o===1?n.push(this.
float())-1:o]}return e}};async function Z(a,t){let e=await _(a),n=new U(e,t),i=new Int32Array(t),[o,r,s]=[new Uint32Array(t),new Uint32Array(t),new Uint32Array(
t)];for(let c=0,m=0;c<t;c++)i[c]=m+=n.integer();for(let c=0,m=0;c<t;c++)o[c]=m+=n.integer();for(let c=0;c<t;c++){let m=n.integer();r[c]=m<0?4294967295:o[c]+m}for(let c=0;c<
t;c++)s[c]=(i[c]<0?0:s[i[c]])+n.integer();let[l,h]=[n.figures(i),n.figures(i)];return{count:t,flags:e.slice(0,t),parent:i,opened:o,left:r,place:s,g:l,h}}var T=class a{data;#e;constructor(t,e){this.data=t,this.#e=e}static async read(t){return new a(t,await _(t.levels))}#t(t){return[t%this.data.size[0],Math.floor(
t/this.data.size[0])]}cell(t){let[e,n]=this.#t(t);return[e+this.data.corner[0],n+this.data.corner[1]]}centre(t){let[[e,n],{first:i,pitch:o,stagger:r}]=[this.#t(
t),this.data];return[i[0]+e*o[0]+(n&1)*r[0],i[1]+n*o[1]+(e&1)*r[1]]}beside(t,[e,n]){let[i,o]=this.#t(t);return this.#n(i+e,o+n)}#n(t,e){let[n,i]=this.data.size;
return t>=0&&e>=0&&t<n&&e<i?e*n+t:void 0}placeAt(t){let{first:e,pitch:n,stagger:i}=this.data,[o,r]=[0,1].map(h=>Math.round((t[h]-e[h])/n[h]));if(i[0]===0&&i[1]===
0)return this.#n(o,r);let[s,l]=[void 0,.6*Math.max(...n)];for(let h=0;h<9;h++){let c=this.#n(o+h%3-1,r+Math.floor(h/3)-1),m=c===void 0?1/0:M(this.centre(c),t);m<
l&&([s,l]=[c,m])}return s}isWall(t){return this.#e[t]===0}describeCost(t){let{costs:e,isRough:n}=this.data,i=e.at(this.#e[t]-1);return i===void 0||e.every(o=>o===
1)?[]:[`costs ${n?`about ${Number(i.toPrecision(2))}`:E(i)} to enter`]}};function M(a,t){return Math.hypot(a[0]-t[0],a[1]-t[1])}function w(a,t,e,n=i=>i>=0){let i;
return a.forEach((o,r)=>{let s=M(o,t);s<=e&&n(r)&&([i,e]=[r,s])}),i}var at=6,q={mouse:8,finger:20},lt=400;function P(a,[t,e]){return[(t-a.left)/a.width,(e-a.top)/a.height]}function S(a){return[a.clientX,a.clientY]}function D(a){
return a.pointerType==="mouse"?q.mouse:q.finger}function X(a){let[t,e=t]=a.values();return[[(t[0]+e[0])/2,(t[1]+e[1])/2],M(t,e)||1]}function Q(a,t){let e,n=-1/0,
i=s=>{let l=Array.from(a.querySelectorAll("section"),m=>m.querySelector(".stage")),h=document.elementFromPoint(...S(s)),c=h?.closest("button")?null:h?.closest("\
.stage");return c?{panel:l.indexOf(c),box:c.getBoundingClientRect()}:void 0},o=(s,l)=>{s.mode="tool",t.stopAiming(),t.use("press",s.panel,P(s.box,s.first),D(l))};
a.onpointerdown=s=>{if(e?.mode==="tool")return;let l=i(s);l&&(e??={...l,first:S(s),pointers:new Map,mode:"undecided"},e.pointers.set(s.pointerId,S(s)),a.setPointerCapture(
s.pointerId),e.pointers.size>1||s.button!==0||s.shiftKey?e.mode="view":t.hasTool()&&s.pointerType==="mouse"&&o(e,s))},a.onpointermove=s=>{if(!e?.pointers.has(s.
pointerId)){if(e||s.pointerType==="touch")return;let u=i(s);return u?t.aim(u.panel,P(u.box,S(s)),q.mouse):t.stopAiming()}if(e.mode==="undecided"){if(M(e.first,S(
s))<at)return;t.hasTool()?o(e,s):e.mode="view"}let[l,h]=X(e.pointers),[c,m]=X(e.pointers.set(s.pointerId,S(s)));e.mode==="tool"?t.use("drag",e.panel,P(e.box,c),
D(s)):t.move(e.panel,m/h,P(e.box,l),P(e.box,c))},a.onpointerup=a.onpointercancel=s=>{let l=e?.pointers.get(s.pointerId);!e||!l||(e.mode==="undecided"&&s.type===
"pointerup"&&(t.hasTool()?o(e,s):t.aim(e.panel,P(e.box,l),D(s))),e.mode==="tool"&&t.use("release",e.panel,P(e.box,l),D(s)),e.pointers.delete(s.pointerId),e.pointers.
size===0&&(e=void 0))},a.onpointerleave=s=>{s.pointerType==="mouse"&&t.stopAiming()},addEventListener("pointerdown",s=>{s.target instanceof Element&&s.target.closest(
".stage, nav")||t.stopAiming()}),a.ondblclick=s=>{let l=t.hasTool()?void 0:i(s);l&&t.move(l.panel,3,P(l.box,S(s)),P(l.box,S(s)))},a.oncontextmenu=s=>{t.hasTool()&&
i(s)&&s.preventDefault()},addEventListener("scroll",s=>n=s.timeStamp);let r=s=>{let l=i(s);if(!l||(s.timeStamp-n<lt||s.deltaY>=0&&!t.isZoomed(l.panel))&&!s.ctrlKey)
return;s.preventDefault();let c=s.deltaY*(s.deltaMode===WheelEvent.DOM_DELTA_PIXEL?1:30)*(s.ctrlKey?3:1),m=P(l.box,S(s));t.move(l.panel,2**(-c/200),m,m)};a.addEventListener(
"wheel",r,{passive:!1})}var ht="textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])",dt="button, select, [type=checkbox], [type=radio], summary, a";function J(a){
let t=!1;addEventListener("pointerdown",()=>t=!1,{capture:!0});let e=n=>{let i=n.target instanceof Element?n.target:document.body;if(n.ctrlKey||n.metaKey||n.altKey||
i.matches(ht))return;let o=i.matches("select, [type=radio]");return t&&(n.key==="Enter"||n.key===" "||o)&&i.matches(dt)?void 0:a[n.key.toLowerCase()]};addEventListener(
"keydown",n=>{t||=n.key==="Tab";let i=e(n);i&&(n.preventDefault(),i(n.shiftKey))}),addEventListener("keyup",n=>{e(n)&&n.preventDefault()})}var C=class{root;#e;#t;#n=f("p",{className:"moves"});constructor(t){this.#e=t,this.#t=t.tiles.map((n,i)=>f("b",{},String(i)));let e=f("div",{className:"board",role:"\
img"},...this.#t.slice(1));e.style.setProperty("--columns",String(t.width)),e.style.setProperty("--rows",String(t.tiles.length/t.width)),this.root=f("div",{className:"\
puzzle"},e,this.#n)}show(t){let{width:e,goal:n,blanks:i,delay:o}=this.#e,[r,s]=[[...this.#e.tiles],y(t-o,0,i.length)],[l,h]=[r.indexOf(0),0];for(let c of i.slice(
0,s))h=r[l]=r[c],r[l=c]=0;r.forEach((c,m)=>{this.#t[c].style.translate=`${100*(m%e)}% ${100*Math.floor(m/e)}%`,this.#t[c].className=c===h&&s<i.length?"moved":n[m]===
c?"home":""}),this.root.children[0].ariaLabel=`The board: ${r.join(" ")}`,this.#n.textContent=i.length===0?"":`move ${g(s)} of ${g(i.length)}`}};var[A,O,B,N]=[0,1,2,3],z=class{data;visits;kinds;step=-1;current=-1;openCount=0;#e;constructor(t,e,n){this.data=t,this.visits=e,this.kinds=new Uint8Array(n);let i=e.
flags.some(o=>o&2);this.#e=Array.from({length:i?2:1},()=>new Int32Array(n))}moveTo(t){if(t=Math.min(t,this.data.steps+1),t===this.step)return;this.step=t;let[{count:e,
flags:n,opened:i,left:o,place:r},s,l]=[this.visits,this.#e,this.kinds];s.forEach(u=>u.fill(-1));let[h,c,m]=[0,-1,-1];for(let u=0;u<e;u++)if(!(i[u]>t)){if(o[u]>t)
h++;else if(n[u]&1)o[u]>m&&([c,m]=[u,o[u]]);else continue;s[n[u]>>1][r[u]]=u}l.fill(A),s.forEach((u,d)=>{let p=d===0?N:B;for(let b=0;b<u.length;b++)u[b]>=0&&(l[b]=
Math.max(l[b],o[u[b]]>t?O:p))});for(let u of new Set(this.data.ends)){let d=this.visitsAt(u).filter(p=>this.#t(p));h-=d.length,d.length>0&&l[u]===O&&(l[u]=N)}this.
openCount=h,this.current=t>this.data.steps||this.data.isWhole&&m!==t?-1:c}get isListing(){return this.data.trails.length>0}#t(t){let{left:e,place:n}=this.visits;
return this.step>this.data.steps&&e[t]>this.step&&!this.isListing&&this.data.ends.includes(n[t])}visitsAt(t){return this.#e.map(e=>e[t]).filter(e=>e>=0)}queue(){
let{opened:t,left:e,g:n,h:i}=this.visits,o=s=>t[s]<=this.step&&e[s]>this.step;return[...t.keys()].filter(s=>o(s)&&!this.#t(s)).sort((s,l)=>n[s]+i[s]-(n[l]+i[l])||
e[s]-e[l])}isNext(t){return(this.visits.flags[t]&1)!==0&&this.visits.left[t]===this.step+1}trail(t){if(this.isListing)return this.data.trails[t];let e=[];for(let n=t;n>=
0;n=this.visits.parent[n])e.push(this.visits.place[n]);return e.reverse()}side(t){return this.visits.flags[t]&2?"from the goal":""}describe(t){let[e,n,i]=[this.
visits.g[t],this.visits.h[t],this.visits.left[t]],o=this.#t(t)?"reached":i>this.step?"open":`closed at step ${g(i)}`;return[`g ${E(e)}  h ${E(n)}  f ${E(e+n)}`,
[o,this.side(t)].filter(Boolean).join(", ")]}};var mt=42;function tt({open:a,backward:t,closed:e}){return[[O,a],[B,t],[N,e]]}var I=class{placeCount;hasDiscs=!1;#e;#t;#n;#r;#s=-1;constructor(t,e){let[n,i]=t.data.
size.map(o=>Math.ceil(o/e));this.placeCount=t.data.size[0]*t.data.size[1],this.#e=t,this.#t=e,this.#n=new ImageData(n,i),this.#r=f("canvas",{width:n,height:i})}centre(t){
return this.#e.centre(t)}label(t){return this.#e.cell(t).join(",")}ring(t){return Math.max(.46*this.#e.data.pitch[0],4*t.pixel)}find(t,e,n,i){if(i===void 0||t.kinds[i]!==
A)return i;if(t.data.isWhole)return;let[o,r]=[this.#t,this.#e.data.size[0]],[s,l]=[i%r%o,Math.floor(i/r)%o];for(let h=0;h<o*o;h++){let c=this.#e.beside(i,[h%o-s,
Math.floor(h/o)-l]);if(c!==void 0&&t.kinds[c]!==A)return c}}paint(t,e){this.#s!==e.step&&this.#o(t.colours,e);let[{context:n},{size:i,pitch:o},r]=[t,this.#e.data,
this.#t];n.imageSmoothingEnabled=o[0]*r*devicePixelRatio<t.pixel,n.drawImage(this.#r,0,0,i[0]/r,i[1]/r,0,0,i[0]*o[0],i[1]*o[1]),o[0]>=mt*t.pixel&&this.#a(t,e)}#o(t,{
kinds:e,step:n}){let i=new Uint8Array(16);for(let[m,u]of tt(t))i.set([...[1,3,5].map(d=>parseInt(u.slice(d,d+2),16)),255],4*m);let[o,r]=[new Uint32Array(i.buffer),
new Uint32Array(this.#n.data.buffer).fill(0)],[[s,l],h,c]=[this.#e.data.size,this.#t,this.#n.width];for(let m=0,u=0;m<l;m++){let d=Math.floor(m/h)*c;for(let p=0;p<
s;p++,u++)e[u]!==A&&(r[d+(p/h|0)]=o[e[u]])}this.#r.getContext("2d")?.putImageData(this.#n,0,0),this.#s=n}#a({context:t,colours:e,least:n,most:i,pixel:o},r){let s=this.#e.
data.pitch[0];t.save(),t.scale(o,o),t.font=`${Math.min(15,s/o/4.6)}px sans-serif`,[t.fillStyle,t.textAlign,t.textBaseline]=[e.ink,"center","middle"];for(let l=n[1];l<
i[1]+s;l+=s)for(let h=n[0];h<i[0]+s;h+=s){let c=this.#e.placeAt([h,l]),m=c===void 0?void 0:r.visitsAt(c).at(0);if(c===void 0||m===void 0)continue;let[u,d,p]=[r.
visits.g[m],r.visits.h[m],this.centre(c)];Object.entries({g:u,h:d,f:u+d}).forEach(([b,j],ot)=>{let rt=`${b} ${Number(j.toFixed(1))}`;t.fillText(rt,p[0]/o,(p[1]+
.27*s*(ot-1))/o,.9*s/o)})}t.restore()}},R=class{placeCount;hasDiscs;#e;#t;constructor(t,e){this.placeCount=t.centres.length,this.hasDiscs=t.radius>3&&e===void 0,
this.#e=t,this.#t=e}centre(t){return this.#e.centres[t]}label(t){return this.#e.labels[t]}#n(t){let[{radius:e},n]=[this.#e,this.#t?.data.pitch[0]??0];return Math.
max(e*t.shrink,Math.min(e,.55*n))}ring(t){return this.#n(t)+3*t.pixel}find(t,e,n,i){let{centres:o,radius:r}=this.#e,s=h=>t.kinds[h]!==A,l=this.#t?.data.pitch[0]??
0;return this.#t&&i!==void 0&&l>=n/2?w(o,this.#t.centre(i),l/4,s):w(o,e,n+(this.hasDiscs?r:0),s)}paint(t,{kinds:e}){let[{context:n},i]=[t,this.#n(t)],o=this.placeCount>
5e3&&i<4*t.pixel;for(let[r,s]of tt(t.colours))n.fillStyle=s,this.#e.centres.forEach(([l,h],c)=>{if(e[c]===r){if(o)return n.fillRect(l-i,h-i,2*i,2*i);n.beginPath(),
n.arc(l,h,i,0,2*Math.PI),n.fill()}})}};function ft(a,[t,e],[n,i]){if(a==="AfterVertical")return[t,i];let o=a==="None"?0:Math.min(Math.abs(n-t),Math.abs(i-e));return[t+o*Math.sign(n-t),e+o*Math.sign(i-
e)]}function F(a,t,e,n,i){let{context:o}=a;[o.strokeStyle,o.lineWidth,o.lineJoin]=[n,i*a.pixel,"round"],o.beginPath();for(let r of t)r.forEach((s,l)=>{if(l===0)
return o.moveTo(...s);o.lineTo(...ft(e,r[l-1],s)),o.lineTo(...s)});o.stroke()}function V(a,t,e){[a.context.strokeStyle,a.context.lineWidth]=[a.colours.ink,2*a.pixel],
a.context.beginPath(),a.context.arc(...t,e,0,2*Math.PI),a.context.stroke()}function pt({visits:a,step:t},e){let{parent:n,opened:i,left:o,flags:r,place:s}=a,l=h=>n[h]>=
0&&i[h]<=t&&(o[h]>t||(r[h]&1)!==0);return[...n.keys()].filter(l).map(h=>[n[h],h].map(c=>e.centre(s[c])))}function nt(a,t,e,n){let{data:i}=t;i.showsBranches&&F(a,
pt(t,e),i.bend,a.colours.branch,.8);let o=()=>{n<0||(a.context.setLineDash(i.showsQueue?[3*a.pixel,4*a.pixel]:[]),F(a,[t.trail(n).map(r=>e.centre(r))],i.bend,a.
colours.ink,2),a.context.setLineDash([]))};e.hasDiscs&&o(),e.paint(a,t),e.hasDiscs||o(),n>=0&&V(a,e.centre(t.visits.place[n]),e.ring(a))}var et=10;function it(a,{
data:{first:t,pitch:e,size:n,stagger:i}}){let o=e[0];if(o>=et||o<et*a.pixel||i.some(Boolean))return;let[r,s]=[t[0]+n[0]*o,t[1]+n[1]*o],l=c=>Math.max(0,Math.floor(
c/o)*o),h=[];for(let c=l(a.least[0]);c<Math.min(r,a.most[0]);c+=o)h.push([[c,0],[c,s]]);for(let c=l(a.least[1]);c<Math.min(s,a.most[1]);c+=o)h.push([[0,c],[r,c]]);
F(a,h,"None",`${a.colours.ink}22`,1)}var G=10,bt=5,H=class{section;stage;sheet;camera;#e;#t;#n;#r;#s=-1;constructor(t,e,n,i,o){if(this.section=t,this.stage=t.querySelector(".stage"),this.sheet=e,this.
camera=i,this.#e=o,this.#r=Array.from(t.querySelectorAll("[data-from]"),r=>[Number(r.getAttribute("data-from")),r]),e.replay&&n){let[r,{lattice:s}]=[e.replay.ground,
o],l="block"in r?new I(s,r.block):new R(r,s);this.#t={search:new z(e.replay,n,l.placeCount),ground:l}}e.slides&&(this.#n=new C(e.slides),(this.stage??x(t,".note\
s")).before(this.#n.root));for(let r of t.querySelectorAll("button.key"))r.onclick=()=>this.#o(r.ariaPressed==="true"?void 0:r.dataset.rank)}#o(t){for(let e of this.
section.querySelectorAll("button.key"))e.ariaPressed=String(e.dataset.rank===t);for(let e of this.section.querySelectorAll("[data-path]"))e.classList.toggle("ot\
her",t!==void 0&&e.dataset.path!==t);this.section.classList.toggle("one-path",t!==void 0)}show(t,e){this.#t?.search.moveTo(t),t!==this.#s&&this.#d(t),this.#s=t;
let{lines:n,visit:i,centre:o}=this.#i(e),r=this.#a();return r&&this.#t&&nt(r,this.#t.search,this.#t.ground,i??this.#t.search.current),r&&this.#e.lattice&&it(r,this.#e.
lattice),r&&o&&V(r,o,Math.max(.46*(this.#e.lattice?.data.pitch[0]??0),7*r.pixel)),n.length>0?n.join(`
`):void 0}#a(){let[{stage:t},{corner:e,span:n,zoom:i}]=[this,this.camera],o=t?.querySelector("canvas"),r=o?.getContext("2d");if(!t||!o||!r||t.clientWidth===0)return;
let s=[...e,...n].join(" ");for(let b of t.querySelectorAll(":scope > svg"))b.getAttribute("viewBox")!==s&&b.setAttribute("viewBox",s);t.style.setProperty("--sh\
rink",String(1/i)),t.classList.toggle("zoomed",i>1);let l=t.getBoundingClientRect(),[h,c]=[l.width,l.height].map(b=>Math.max(1,Math.round(b*devicePixelRatio)));
(o.width!==h||o.height!==c)&&([o.width,o.height]=[h,c]);let[m,u]=[h/n[0],c/n[1]];r.setTransform(m,0,0,u,-m*e[0],-u*e[1]),r.clearRect(...e,...n);let[d,p]=[n[0]/l.
width,t.classList.contains("map")?1/i:1];return{context:r,colours:this.#e.colours,pixel:d,least:e,most:this.camera.pointAt([1,1]),shrink:p}}#i(t){if(!t)return{lines:[]};
let[{lattice:e},{spots:n}]=[this.#e,this.sheet],i=e?.placeAt(t.point),o=i===void 0?void 0:e?.cell(i).join(","),r=i===void 0?[]:e?.describeCost(i)??[],s=this.#t?.
ground.find(this.#t.search,t.point,t.reach,i),l=this.#t?.search.data.isWhole===!1;if(this.#t&&s!==void 0&&!(l&&i!==void 0&&e?.isWall(i))){let{search:c,ground:m}=this.#t,
u=c.visitsAt(s),d=o!==void 0&&o!==m.label(s);return{lines:[d&&l?`${o} was not kept; near it is ${m.label(s)}`:this.#l(u[0]),...u.flatMap(b=>c.describe(b)),...d?
[]:r],visit:u[0]}}if(e&&i!==void 0&&o!==void 0){let c=this.#s>=(this.sheet.replay?.steps??0),m=l?"not in the thinned record":c?"never queued":"not queued so far",
u=e.isWall(i)?["wall"]:[...this.#t?[m]:[],...r];return{lines:[o,...u],centre:e.centre(i)}}let h=w(n.map(([c])=>c),t.point,1.5*t.reach);return h===void 0?{lines:[]}:
{lines:[n[h][1]],centre:n[h][0]}}#l(t){if(!this.#t)return"";let{search:e,ground:n}=this.#t;return(e.isListing?e.trail(t):[e.visits.place[t]]).map(i=>n.label(i)).
join(" \u2192 ")}#d(t){for(let[d,p]of this.#r)p.classList.toggle("later",t<d);for(let d of this.section.querySelectorAll("button.key"))d.classList.toggle("comin\
g",this.section.querySelector(`.later[data-path="${d.dataset.rank}"]`)!==null);let e=this.sheet.log.filter(([d])=>d<=t).slice(this.#n?-1:-bt);if(x(this.section,
".log").replaceChildren(...e.map(([,d])=>f("li",{},d))),this.#n?.show(t),!this.#t)return;let{search:n}=this.#t,{steps:i,isWhole:o,showsQueue:r}=n.data,s=d=>this.#l(
d).replaceAll(`
`," / ")+(n.side(d)&&` (${n.side(d)})`);if(x(this.section,".status").textContent=`${g(Math.min(t,i))} of ${g(i)} ${n.isListing?"candidates taken":"expanded"}`+(o?
`, ${g(n.openCount)} open`:"")+(r&&n.current>=0?`; just now ${s(n.current)}`:""),!r)return;let l=(d,p,b="")=>f("tr",{className:b},...p.map(j=>f(d,{},j))),[h,{g:c,
h:m}]=[n.queue(),n.visits],u=h.slice(0,G).map(d=>l("td",[s(d),...[c[d],m[d],c[d]+m[d]].map(E)],n.isNext(d)?"next":""));h.length>G&&u.push(l("td",[`and ${g(h.length-
G)} more`])),x(this.section,".queue").replaceChildren(f("table",{},l("th",["Queue","g","h","f"]),...u))}};var gt=[12,20],yt=2,xt=1/3,Pt={first:"M5 5h2v14H5zM19 5v14L8 12z",back:"M16 5l-8 7 8 7 1.6-1.8L11.6 12l6-5.2z",next:"M8 5l8 7-8 7-1.6-1.8 6-5.2-6-5.2z",last:"M1\
7 5h2v14h-2zM5 5v14l11-7z",play:"M7 4v16l13-8z",pause:"M6 5h4v14H6zM14 5h4v14h-4z",closer:"M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",farther:"M5 11h14v2H5z"};function K(a,t,e){
a.innerHTML=`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${Pt[t]}"/></svg>`,a.title=a.ariaLabel=e}function v(a,t,e){let n=f("button",{id:a,type:"button",
onclick:e});return K(n,a,t),n}var $=class{controls;step=0;end=0;searchEnd=0;#e=[1,1];#t=[];#n;#r;#s=v("play","Play",()=>this.toggle());#o=f("input",{id:"scrub",
type:"range",min:"0",ariaLabel:"Step"});#a=f("output",{id:"step",ariaLive:"off"});#i=f("select",{id:"speed",title:"Steps a second",ariaLabel:"Steps a second"});constructor(t){
this.#r=t,this.#o.oninput=()=>this.go(this.#c(this.#o.valueAsNumber)),this.#i.onchange=()=>this.changeSpeed(0),this.controls=f("div",{className:"playing"},v("fi\
rst","To the start",()=>this.go(0)),v("back","One step back",()=>this.go(this.step-1)),this.#s,v("next","One step on",()=>this.go(this.step+1)),v("last","To the\
 end",()=>this.go(this.end)),f("div",{className:"track"},this.#o,this.#a),this.#i)}reset(t,e){this.searchEnd=t>0&&e<=t+1?e:t,this.end=e;let n=[];for(let s=1;s<=
Math.max(10,e);s*=10)n.push(s,2*s,5*s);let i=s=>s<1e3?`${s}/s`:`${g(s/1e3)}k/s`;this.#i.replaceChildren(...n.map(s=>new Option(i(s),String(s))));let o=[this.searchEnd,
e-this.searchEnd],r=s=>this.#t[s]??Math.max(s*yt,o[s]/gt[s]);this.#e=o.map((s,l)=>n.find(h=>h>=r(l))??n[n.length-1]),this.#o.max=String(this.#p(e)),this.controls.
hidden=e===0,this.go(e)}get#l(){return(this.step===this.end?0:this.step)<this.searchEnd?0:1}get#d(){return Math.max(1,Math.round(xt*this.searchEnd/Math.max(1,this.
end-this.searchEnd)))}#p(t){return t+Math.max(0,t-this.searchEnd)*(this.#d-1)}#c(t){let e=Math.max(0,t-this.searchEnd);return t-e+Math.round(e/this.#d)}#u(t){this.
step=t,this.#o.value=String(this.#p(t)),this.#o.ariaValueText=this.#a.textContent=`step ${g(t)} of ${g(this.end)}`,this.#i.value=String(this.#e[this.#l]),this.#r()}#h(){
this.#n!==void 0&&(cancelAnimationFrame(this.#n),this.#n=void 0,K(this.#s,"play","Play"))}go(t){this.#h(),this.#u(y(t,0,this.end))}toggle(){if(this.#n!==void 0||
this.end===0)return this.#h();this.step===this.end&&this.#u(0);let[t,e]=[this.step,void 0],n=i=>{let o=this.#l;t+=this.#e[o]*Math.min(i-(e??i),250)/1e3,t=Math.min(
t,o===0?this.searchEnd:this.end),e=i,Math.floor(t)!==this.step&&this.#u(Math.floor(t)),this.step===this.end?this.#h():this.#n=requestAnimationFrame(n)};K(this.#s,
"pause","Pause"),this.#n=requestAnimationFrame(n)}changeSpeed(t){this.#i.selectedIndex=y(this.#i.selectedIndex+t,0,this.#i.length-1),this.#e[this.#l]=this.#t[this.#l]=
Number(this.#i.value)}};var St={keys:"Space plays \xB7 \u2190 \u2192 step, further with Shift \xB7 + \u2212 speed \xB7 wheel or Z X zoom \xB7 drag pans \xB7 point, or use W A S D, to look at a place",
touch:"Tap a place to look at it. Pinch to zoom."},Et=24,vt=6,st=1/40,W=class{player=new $(()=>this.#c());#e;#t;#n=f("div",{id:"tip",role:"status",hidden:!0});#r;#s=[];#o;#a=new Map;#i;#l=0;constructor(t){
this.#e=t,this.#t=x(t,".sheets");let e=[v("farther","Zoom out",()=>this.#f(1/2)),v("closer","Zoom in",()=>this.#f(2))];t.prepend(f("nav",{ariaLabel:"Replay"},this.
player.controls,...e)),t.append(...Object.entries(St).map(([n,i])=>f("p",{className:`hint ${n}`},i)),this.#n),this.#g(),this.#P(),addEventListener("resize",()=>this.#c()),
addEventListener("scroll",()=>this.#u())}set tool(t){this.#r=t,this.#e.classList.toggle("editing",t!==void 0)}async load(t,e){let[n,i]=[++this.#l,JSON.parse(t)],
o=f("template",{innerHTML:e??""}),r=d=>f("img",{src:d.getAttribute("href")??""}).decode().catch(()=>{}),[s,l]=await Promise.all([i.lattice?T.read(i.lattice):void 0,
Promise.all(i.sheets.map(async({replay:d})=>d?Z(d.visits,d.count):void 0)),...Array.from(o.content.querySelectorAll("image"),r)]);if(n!==this.#l)return!1;let h=this.#t.
contains(document.activeElement);e!==void 0&&this.#t.replaceChildren(o.content);let[c,m]=[this.#a,this.#t.querySelectorAll("section")];[this.#o,this.#a]=[s,new Map],
this.#s=i.sheets.map((d,p)=>new H(m[p],d,l[p],this.#d(d,c),{colours:i.colours,lattice:s})),this.#p(),this.#i&&c.size>0&&![...c.keys()].some(d=>this.#a.has(d))&&
(this.#i=void 0),h&&this.#s.at(this.#i?.panel??0)?.stage?.focus({preventScroll:!0});let u=d=>Math.max(0,...i.sheets.map(d));return this.player.reset(u(d=>d.replay?.
steps??0),u(d=>d.length)),this.#e.dataset.scene=String(n),!0}#d({origin:t,size:e},n){let i=[...t,...e].join(),o=this.#o?Math.max(2,this.#o.data.size[0]/vt):Et,r=this.#a.
get(i)??n.get(i)??new L(t,e,o);return this.#a.set(i,r),r}#p(){let t=this.#s.filter(e=>e.sheet.replay).length;this.#s.forEach(({section:e,sheet:n,stage:i,camera:o},r)=>{
let s=t===1&&!n.replay&&!n.slides&&!this.#o,l=this.#s.length===1||t===1&&!n.slides&&!this.#o;if(e.classList.add(s||n.size[1]>2*n.size[0]?"tall":"wide",l?"alone":
"compared"),!i)return;Object.assign(i,{tabIndex:0,role:"group",ariaLabel:"The drawing. W, A, S and D move a cursor over it."});let h=()=>this.#b(r,1/o.zoom,[0,0],
[0,0]);i.append(f("button",{className:"fit",type:"button",onclick:h},"Show all"))})}#c(){let t=this.#i,e=this.#s.map((i,o)=>i.show(this.player.step,t&&(o===t.panel||
this.#o)?t:void 0)),n=t&&(e[t.panel]??(t.isCursor?"":void 0));this.#n.hidden=n===void 0,this.#n.textContent=n??"",this.#u()}#u(){let[t,e]=[this.#i,this.#n],n=t&&
this.#s.at(t.panel);if(!t||!n?.stage||e.hidden)return;let[i,o]=[n.stage.getBoundingClientRect(),n.camera.sharesOf(t.point)],[r,s]=[i.left+o[0]*i.width,i.top+o[1]*
i.height];e.style.visibility=o.every(c=>c>=0&&c<=1)?"":"hidden";let[l,h]=e.textContent===""?[r,s]:[r+14,s-18-e.offsetHeight];e.style.left=`${y(l,0,document.documentElement.
clientWidth-e.offsetWidth-4)}px`,e.style.top=`${h<0&&s>0?s+24:h}px`}#h(t,e,n){let{camera:i,stage:o}=this.#s[t];return{panel:t,point:i.pointAt(e),reach:n*i.span[0]/
(o?.clientWidth||1)}}#m(t,e){let n=this.#o?.placeAt(e.point);this.#r?.(t,{...e,reachInCells:e.reach/(this.#o?.data.pitch[0]??1),cell:n===void 0?void 0:this.#o?.
cell(n)})}#b(t,e,n,i){this.#s.at(t)?.camera.move(e,n,i),this.#c()}#f(t){let e=this.#i?.panel??0,n=this.#i&&this.#s.at(e)?.camera.sharesOf(this.#i.point);this.#b(
e,t,n??[.5,.5],n??[.5,.5])}#g(){Q(this.#t,{hasTool:()=>this.#r!==void 0,isZoomed:t=>(this.#s.at(t)?.camera.zoom??1)>1,aim:(t,e,n)=>{t>=this.#s.length||(this.#i=
this.#h(t,e,n),this.#c())},stopAiming:()=>{this.#i!==void 0&&(this.#i=void 0,this.#c())},move:(t,e,n,i)=>this.#b(t,e,n,i),use:(t,e,n,i)=>e<this.#s.length&&this.#m(
t,this.#h(e,n,i))})}#y(t){let e=this.#i?.panel??Math.max(0,this.#s.findIndex(c=>c.stage===document.activeElement)),[n,i]=[this.#s.at(e),this.#o];if(!n?.stage)return;
let[o,r]=this.#i?n.camera.sharesOf(this.#i.point):[.5,.5],s=this.#i&&!i?st:0,l=this.#h(e,[y(o+s*t[0],0,1),y(r+s*t[1],0,1)],st*n.stage.clientWidth),h=i?.placeAt(
l.point);i&&h!==void 0&&([l.point,l.reach]=[i.centre((this.#i&&i.beside(h,t))??h),0]),this.#i={...l,isCursor:!0},n.camera.reveal(l.point),n.stage.focus(),this.#c()}#x(){
let t=this.#i;t&&["press","release"].forEach(e=>this.#m(e,t))}#P(){let{player:t}=this,e=o=>o?Math.max(10,Math.round(t.end/50)):1,n=!1;addEventListener("keyup",({
key:o})=>{o!=="Shift"||!n||(n=!1,this.#i&&this.#m("release",this.#i))});let i=o=>r=>{this.#i&&r!==n&&this.#m(r?"press":"release",this.#i),n=r&&this.#i!==void 0,
this.#y(o),this.#i&&n&&this.#m("drag",this.#i)};J({" ":()=>t.toggle(),arrowleft:o=>t.go(t.step-e(o)),arrowright:o=>t.go(t.step+e(o)),home:()=>t.go(0),end:()=>t.
go(t.end),"+":()=>t.changeSpeed(1),"=":()=>t.changeSpeed(1),"-":()=>t.changeSpeed(-1),z:()=>this.#f(2),x:()=>this.#f(1/2),0:()=>this.#f(0),w:i([0,-1]),a:i([-1,0]),
s:i([0,1]),d:i([1,0]),enter:()=>this.#x(),escape:()=>{this.#i=void 0,this.#c()}})}};new W(x(document,".viewer")).load(x(document,"#data").textContent);})();
