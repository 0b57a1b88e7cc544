// Built from web/viewer by `npm run build`.
"use strict";(()=>{function g(r){return r.toLocaleString("en")}function S(r){if(Number.isInteger(r)||!Number.isFinite(r))return String(r);let t=n=>Number(r.toPrecision(n)),e=t(13)===
t(11)?11:7;return String(t(Math.max(e,Math.floor(Math.log10(Math.abs(r)))+4)))}function f(r,t={},...e){let n=Object.assign(document.createElement(r),t);return n.
append(...e),n}function x(r,t){let e=r.querySelector(t);if(e===null)throw new Error(`the page has no ${t}`);return e}function y(r,t,e){return Math.max(t,Math.min(
e,r))}var L=class{zoom=1;corner;#e;#t;#n;constructor(t,e,n){this.corner=this.#e=t,this.#t=e,this.#n=n}get span(){return[this.#t[0]/this.zoom,this.#t[1]/this.zoom]}pointAt(t){
let e=this.span;return[this.corner[0]+t[0]*e[0],this.corner[1]+t[1]*e[1]]}sharesOf(t){let e=this.span;return[(t[0]-this.corner[0])/e[0],(t[1]-this.corner[1])/e[1]]}move(t,e,n=e){
let i=this.pointAt(e);this.zoom=y(this.zoom*t,1,this.#n);let o=this.span,a=s=>{let l=this.#e[s];return y(i[s]-n[s]*o[s],l,l+this.#t[s]-o[s])};this.corner=[a(0),
a(1)]}reveal(t){let e=this.sharesOf(t);this.move(1,e,[y(e[0],.1,.9),y(e[1],.1,.9)])}};async function q(r){let t=atob(r),e=new Uint8Array(t.length);for(let i=0;i<t.length;i++)e[i]=t.charCodeAt(i);let n=new Blob([e]).stream().pipeThrough(new DecompressionStream(
"deflate"));return new Uint8Array(await new Response(n).arrayBuffer())}var U=class{#e;#t;#n;constructor(t,e){this.#e=t,this.#t=new DataView(t.buffer),this.#n=e}integer(){
let t=0;for(let e=1,n=128;n>=128;e*=128)n=this.#e[this.#n++],t+=(n&127)*e;return t&1?-(t+1)/2:t/2}float(){return this.#t.getFloat64((this.#n+=8)-8,!0)}figures(t){
let e=new Float64Array(t.length),n=[0,0];for(let i=0;i<e.length;i++){let o=this.integer(),a=t[i]<0?0:e[t[i]];o===0?e[i]=this.float():e[i]=a+n[o===1?n.push(this.
float())-1:o]}return e}};async function K(r,t){let e=await q(r),n=new U(e,t),i=new Int32Array(t),[o,a,s]=[new Uint32Array(t),new Uint32Array(t),new Uint32Array(
t)];for(let c=0,m=0;c<t;c++)i[c]=m+=n.integer();for(let c=0,m=0;c<t;c++)o[c]=m+=n.integer();for(let c=0;c<t;c++){let m=n.integer();a[c]=m<0?4294967295:o[c]+m}for(let c=0;c<
t;c++)s[c]=(i[c]<0?0:s[i[c]])+n.integer();let[l,h]=[n.figures(i),n.figures(i)];return{count:t,flags:e.slice(0,t),parent:i,opened:o,left:a,place:s,g:l,h}}var T=class r{data;#e;constructor(t,e){this.data=t,this.#e=e}static async read(t){return new r(t,await q(t.levels))}#t(t){return[t%this.data.size[0],Math.floor(
t/this.data.size[0])]}cell(t){let[e,n]=this.#t(t);return[e+this.data.corner[0],n+this.data.corner[1]]}centre(t){let[[e,n],{first:i,pitch:o,stagger:a}]=[this.#t(
t),this.data];return[i[0]+e*o[0]+(n&1)*a[0],i[1]+n*o[1]+(e&1)*a[1]]}beside(t,[e,n]){let[i,o]=this.#t(t);return this.#n(i+e,o+n)}#n(t,e){let[n,i]=this.data.size;
return t>=0&&e>=0&&t<n&&e<i?e*n+t:void 0}placeAt(t){let{first:e,pitch:n,stagger:i}=this.data,[o,a]=[0,1].map(h=>Math.round((t[h]-e[h])/n[h]));if(i[0]===0&&i[1]===
0)return this.#n(o,a);let[s,l]=[void 0,.6*Math.max(...n)];for(let h=0;h<9;h++){let c=this.#n(o+h%3-1,a+Math.floor(h/3)-1),m=c===void 0?1/0:M(this.centre(c),t);m<
l&&([s,l]=[c,m])}return s}isWall(t){return this.#e[t]===0}describeCost(t){let{costs:e,isRough:n}=this.data,i=e.at(this.#e[t]-1);return i===void 0||e.every(o=>o===
1)?[]:[`costs ${n?`about ${Number(i.toPrecision(2))}`:S(i)} to enter`]}};function M(r,t){return Math.hypot(r[0]-t[0],r[1]-t[1])}function w(r,t,e,n=i=>i>=0){let i;
return r.forEach((o,a)=>{let s=M(o,t);s<=e&&n(a)&&([i,e]=[a,s])}),i}var ot=6,_={mouse:8,finger:20},rt=400;function P(r,[t,e]){return[(t-r.left)/r.width,(e-r.top)/r.height]}function v(r){return[r.clientX,r.clientY]}function D(r){
return r.pointerType==="mouse"?_.mouse:_.finger}function Z(r){let[t,e=t]=r.values();return[[(t[0]+e[0])/2,(t[1]+e[1])/2],M(t,e)||1]}function X(r,t){let e,n=-1/0,
i=s=>{let l=Array.from(r.querySelectorAll("section"),m=>m.querySelector(".stage")),h=document.elementFromPoint(...v(s)),c=h?.closest("button")?null:h?.closest("\
.stage");return c?{panel:l.indexOf(c),box:c.getBoundingClientRect()}:void 0},o=(s,l)=>{s.mode="tool",t.stopAiming(),t.use("press",s.panel,P(s.box,s.first),D(l))};
r.onpointerdown=s=>{if(e?.mode==="tool")return;let l=i(s);l&&(e??={...l,first:v(s),pointers:new Map,mode:"undecided"},e.pointers.set(s.pointerId,v(s)),r.setPointerCapture(
s.pointerId),e.pointers.size>1||s.button!==0||s.shiftKey?e.mode="view":t.hasTool()&&s.pointerType==="mouse"&&o(e,s))},r.onpointermove=s=>{if(!e?.pointers.has(s.
pointerId)){if(e||s.pointerType==="touch")return;let u=i(s);return u?t.aim(u.panel,P(u.box,v(s)),_.mouse):t.stopAiming()}if(e.mode==="undecided"){if(M(e.first,v(
s))<ot)return;t.hasTool()?o(e,s):e.mode="view"}let[l,h]=Z(e.pointers),[c,m]=Z(e.pointers.set(s.pointerId,v(s)));e.mode==="tool"?t.use("drag",e.panel,P(e.box,c),
D(s)):t.move(e.panel,m/h,P(e.box,l),P(e.box,c))},r.onpointerup=r.onpointercancel=s=>{let l=e?.pointers.get(s.pointerId);!e||!l||(e.mode==="undecided"&&s.type===
"pointerup"&&(t.hasTool()?o(e,s):t.aim(e.panel,P(e.box,l),D(s))),e.mode==="tool"&&t.use("release",e.panel,P(e.box,l),D(s)),e.pointers.delete(s.pointerId),e.pointers.
size===0&&(e=void 0))},r.onpointerleave=s=>{s.pointerType==="mouse"&&t.stopAiming()},addEventListener("pointerdown",s=>{s.target instanceof Element&&s.target.closest(
".stage, nav")||t.stopAiming()}),r.ondblclick=s=>{let l=t.hasTool()?void 0:i(s);l&&t.move(l.panel,3,P(l.box,v(s)),P(l.box,v(s)))},r.oncontextmenu=s=>{t.hasTool()&&
i(s)&&s.preventDefault()},addEventListener("scroll",s=>n=s.timeStamp);let a=s=>{let l=i(s);if(!l||(s.timeStamp-n<rt||s.deltaY>=0&&!t.isZoomed(l.panel))&&!s.ctrlKey)
return;s.preventDefault();let c=s.deltaY*(s.deltaMode===WheelEvent.DOM_DELTA_PIXEL?1:30)*(s.ctrlKey?3:1),m=P(l.box,v(s));t.move(l.panel,2**(-c/200),m,m)};r.addEventListener(
"wheel",a,{passive:!1})}var lt="textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])",ct="button, select, input, summary, a";function Q(r){let t=!1;addEventListener(
"pointerdown",()=>t=!1,{capture:!0});let e=n=>{let i=n.target instanceof Element?n.target:document.body;if(n.ctrlKey||n.metaKey||n.altKey||i.matches(lt))return;
let o=i.matches("select, [type=radio]");return(n.key==="Enter"||t&&(n.key===" "||o))&&i.matches(ct)?void 0:r[n.key.toLowerCase()]};addEventListener("keydown",n=>{
t||=n.key==="Tab";let i=e(n);i&&(n.preventDefault(),i(n.shiftKey))}),addEventListener("keyup",n=>{e(n)&&n.preventDefault()})}var C=class{root;#e;#t;#n=f("p",{className:"moves"});constructor(t){this.#e=t,this.#t=t.tiles.map((n,i)=>f("b",{},String(i)));let e=f("div",{className:"board",role:"\
img"},...this.#t.slice(1));e.style.setProperty("--columns",String(t.width)),e.style.setProperty("--rows",String(t.tiles.length/t.width)),this.root=f("div",{className:"\
puzzle"},e,this.#n)}show(t){let{width:e,goal:n,blanks:i,delay:o}=this.#e,[a,s]=[[...this.#e.tiles],y(t-o,0,i.length)],[l,h]=[a.indexOf(0),0];for(let c of i.slice(
0,s))h=a[l]=a[c],a[l=c]=0;a.forEach((c,m)=>{this.#t[c].style.translate=`${100*(m%e)}% ${100*Math.floor(m/e)}%`,this.#t[c].className=c===h&&s<i.length?"moved":n[m]===
c?"home":""}),this.root.children[0].ariaLabel=`The board: ${a.join(" ")}`,this.#n.textContent=i.length===0?"":`move ${g(s)} of ${g(i.length)}`}};var[A,O,B,N]=[0,1,2,3],z=class{data;visits;kinds;step=-1;current=-1;openCount=0;#e;constructor(t,e,n){this.data=t,this.visits=e,this.kinds=new Uint8Array(n);let i=e.
flags.some(o=>o&2);this.#e=Array.from({length:i?2:1},()=>new Int32Array(n))}moveTo(t){if(t=Math.min(t,this.data.steps+1),t===this.step)return;this.step=t;let[{count:e,
flags:n,opened:i,left:o,place:a},s,l]=[this.visits,this.#e,this.kinds];s.forEach(u=>u.fill(-1));let[h,c,m]=[0,-1,-1];for(let u=0;u<e;u++)if(!(i[u]>t)){if(o[u]>t)
h++;else if(n[u]&1)o[u]>m&&([c,m]=[u,o[u]]);else continue;s[n[u]>>1][a[u]]=u}l.fill(A),s.forEach((u,d)=>{let p=d===0?N:B;for(let b=0;b<u.length;b++)u[b]>=0&&(l[b]=
Math.max(l[b],o[u[b]]>t?O:p))});for(let u of new Set(this.data.ends)){let d=this.visitsAt(u).filter(p=>this.#t(p));h-=d.length,d.length>0&&l[u]===O&&(l[u]=N)}this.
openCount=h,this.current=t>this.data.steps||this.data.isWhole&&m!==t?-1:c}get isListing(){return this.data.trails.length>0}#t(t){let{left:e,place:n}=this.visits;
return this.step>this.data.steps&&e[t]>this.step&&!this.isListing&&this.data.ends.includes(n[t])}visitsAt(t){return this.#e.map(e=>e[t]).filter(e=>e>=0)}queue(){
let{opened:t,left:e,g:n,h:i}=this.visits,o=s=>t[s]<=this.step&&e[s]>this.step;return[...t.keys()].filter(s=>o(s)&&!this.#t(s)).sort((s,l)=>n[s]+i[s]-(n[l]+i[l])||
e[s]-e[l])}isNext(t){return(this.visits.flags[t]&1)!==0&&this.visits.left[t]===this.step+1}trail(t){if(this.isListing)return this.data.trails[t];let e=[];for(let n=t;n>=
0;n=this.visits.parent[n])e.push(this.visits.place[n]);return e.reverse()}side(t){return this.visits.flags[t]&2?"from the goal":""}describe(t){let[e,n,i]=[this.
visits.g[t],this.visits.h[t],this.visits.left[t]],o=this.#t(t)?"reached":i>this.step?"open":`closed at step ${g(i)}`;return[`g ${S(e)}  h ${S(n)}  f ${S(e+n)}`,
[o,this.side(t)].filter(Boolean).join(", ")]}};var dt=42;function Y({open:r,backward:t,closed:e}){return[[O,r],[B,t],[N,e]]}var I=class{placeCount;hasDiscs=!1;#e;#t;#n;#a;#i=-1;constructor(t,e){let[n,i]=t.data.
size.map(o=>Math.ceil(o/e));this.placeCount=t.data.size[0]*t.data.size[1],this.#e=t,this.#t=e,this.#n=new ImageData(n,i),this.#a=f("canvas",{width:n,height:i})}centre(t){
return this.#e.centre(t)}label(t){return this.#e.cell(t).join(",")}ring(t){return Math.max(.46*this.#e.data.pitch[0],4*t.pixel)}find(t,e,n,i){if(i===void 0||t.kinds[i]!==
A)return i;if(t.data.isWhole)return;let[o,a]=[this.#t,this.#e.data.size[0]],[s,l]=[i%a%o,Math.floor(i/a)%o];for(let h=0;h<o*o;h++){let c=this.#e.beside(i,[h%o-s,
Math.floor(h/o)-l]);if(c!==void 0&&t.kinds[c]!==A)return c}}paint(t,e){this.#i!==e.step&&this.#r(t.colours,e);let[{context:n},{size:i,pitch:o},a]=[t,this.#e.data,
this.#t];n.imageSmoothingEnabled=o[0]*a*devicePixelRatio<t.pixel,n.drawImage(this.#a,0,0,i[0]/a,i[1]/a,0,0,i[0]*o[0],i[1]*o[1]),o[0]>=dt*t.pixel&&this.#o(t,e)}#r(t,{
kinds:e,step:n}){let i=new Uint8Array(16);for(let[m,u]of Y(t))i.set([...[1,3,5].map(d=>parseInt(u.slice(d,d+2),16)),255],4*m);let[o,a]=[new Uint32Array(i.buffer),
new Uint32Array(this.#n.data.buffer).fill(0)],[[s,l],h,c]=[this.#e.data.size,this.#t,this.#n.width];for(let m=0,u=0;m<l;m++){let d=Math.floor(m/h)*c;for(let p=0;p<
s;p++,u++)e[u]!==A&&(a[d+(p/h|0)]=o[e[u]])}this.#a.getContext("2d")?.putImageData(this.#n,0,0),this.#i=n}#o({context:t,colours:e,least:n,most:i,pixel:o},a){let s=this.#e.
data.pitch[0];t.save(),t.scale(o,o),t.font=`${Math.min(15,s/o/4.6)}px sans-serif`,[t.fillStyle,t.textAlign,t.textBaseline]=[e.ink,"center","middle"];for(let l=n[1];l<
i[1]+s;l+=s)for(let h=n[0];h<i[0]+s;h+=s){let c=this.#e.placeAt([h,l]),m=c===void 0?void 0:a.visitsAt(c).at(0);if(c===void 0||m===void 0)continue;let[u,d,p]=[a.
visits.g[m],a.visits.h[m],this.centre(c)];Object.entries({g:u,h:d,f:u+d}).forEach(([b,j],it)=>{let st=`${b} ${Number(j.toFixed(1))}`;t.fillText(st,p[0]/o,(p[1]+
.27*s*(it-1))/o,.9*s/o)})}t.restore()}},R=class{placeCount;hasDiscs;#e;#t;constructor(t,e){this.placeCount=t.centres.length,this.hasDiscs=t.radius>3&&e===void 0,
this.#e=t,this.#t=e}centre(t){return this.#e.centres[t]}label(t){return this.#e.labels[t]}#n(t){let[{radius:e},n]=[this.#e,this.#t?.data.pitch[0]??0];return Math.
max(e*t.shrink,Math.min(e,.55*n))}ring(t){return this.#n(t)+3*t.pixel}find(t,e,n,i){let{centres:o,radius:a}=this.#e,s=h=>t.kinds[h]!==A,l=this.#t?.data.pitch[0]??
0;return this.#t&&i!==void 0&&l>=n/2?w(o,this.#t.centre(i),l/4,s):w(o,e,n+(this.hasDiscs?a:0),s)}paint(t,{kinds:e}){let[{context:n},i]=[t,this.#n(t)],o=this.placeCount>
5e3&&i<4*t.pixel;for(let[a,s]of Y(t.colours))n.fillStyle=s,this.#e.centres.forEach(([l,h],c)=>{if(e[c]===a){if(o)return n.fillRect(l-i,h-i,2*i,2*i);n.beginPath(),
n.arc(l,h,i,0,2*Math.PI),n.fill()}})}};function ut(r,[t,e],[n,i]){if(r==="AfterVertical")return[t,i];let o=r==="None"?0:Math.min(Math.abs(n-t),Math.abs(i-e));return[t+o*Math.sign(n-t),e+o*Math.sign(i-
e)]}function tt(r,t,e,n,i){let{context:o}=r;[o.strokeStyle,o.lineWidth,o.lineJoin]=[n,i*r.pixel,"round"],o.beginPath();for(let a of t)a.forEach((s,l)=>{if(l===0)
return o.moveTo(...s);o.lineTo(...ut(e,a[l-1],s)),o.lineTo(...s)});o.stroke()}function F(r,t,e){[r.context.strokeStyle,r.context.lineWidth]=[r.colours.ink,2*r.pixel],
r.context.beginPath(),r.context.arc(...t,e,0,2*Math.PI),r.context.stroke()}function mt({visits:r,step:t},e){let{parent:n,opened:i,left:o,flags:a,place:s}=r,l=h=>n[h]>=
0&&i[h]<=t&&(o[h]>t||(a[h]&1)!==0);return[...n.keys()].filter(l).map(h=>[n[h],h].map(c=>e.centre(s[c])))}function et(r,t,e,n){let{data:i}=t;i.showsBranches&&tt(
r,mt(t,e),i.bend,r.colours.branch,.8);let o=()=>{n<0||(r.context.setLineDash(i.showsQueue?[3*r.pixel,4*r.pixel]:[]),tt(r,[t.trail(n).map(a=>e.centre(a))],i.bend,
r.colours.ink,2),r.context.setLineDash([]))};e.hasDiscs&&o(),e.paint(r,t),e.hasDiscs||o(),n>=0&&F(r,e.centre(t.visits.place[n]),e.ring(r))}var V=10,ft=5,H=class{section;stage;sheet;camera;#e;#t;#n;#a;#i=-1;constructor(t,e,n,i,o){if(this.section=t,this.stage=t.querySelector(".stage"),this.sheet=e,this.
camera=i,this.#e=o,this.#a=Array.from(t.querySelectorAll("[data-from]"),a=>[Number(a.getAttribute("data-from")),a]),e.replay&&n){let[a,{lattice:s}]=[e.replay.ground,
o],l="block"in a?new I(s,a.block):new R(a,s);this.#t={search:new z(e.replay,n,l.placeCount),ground:l}}e.slides&&(this.#n=new C(e.slides),(this.stage??x(t,".note\
s")).before(this.#n.root));for(let a of t.querySelectorAll("button.key"))a.onclick=()=>this.#r(a.ariaPressed==="true"?void 0:a.dataset.rank)}#r(t){for(let e of this.
section.querySelectorAll("button.key"))e.ariaPressed=String(e.dataset.rank===t);for(let e of this.section.querySelectorAll("[data-path]"))e.classList.toggle("ot\
her",t!==void 0&&e.dataset.path!==t);this.section.classList.toggle("one-path",t!==void 0)}show(t,e){this.#t?.search.moveTo(t),t!==this.#i&&this.#h(t),this.#i=t;
let{lines:n,visit:i,centre:o}=this.#s(e),a=this.#o();return a&&this.#t&&et(a,this.#t.search,this.#t.ground,i??this.#t.search.current),a&&o&&F(a,o,Math.max(.46*(this.#e.
lattice?.data.pitch[0]??0),7*a.pixel)),n.length>0?n.join(`
`):void 0}#o(){let[{stage:t},{corner:e,span:n,zoom:i}]=[this,this.camera],o=t?.querySelector("canvas"),a=o?.getContext("2d");if(!t||!o||!a||t.clientWidth===0)return;
let s=[...e,...n].join(" ");for(let b of t.querySelectorAll(":scope > svg"))b.getAttribute("viewBox")!==s&&b.setAttribute("viewBox",s);t.style.setProperty("--sh\
rink",String(1/i)),t.classList.toggle("zoomed",i>1);let l=t.getBoundingClientRect(),[h,c]=[l.width,l.height].map(b=>Math.max(1,Math.round(b*devicePixelRatio)));
(o.width!==h||o.height!==c)&&([o.width,o.height]=[h,c]);let[m,u]=[h/n[0],c/n[1]];a.setTransform(m,0,0,u,-m*e[0],-u*e[1]),a.clearRect(...e,...n);let[d,p]=[n[0]/l.
width,t.classList.contains("map")?1/i:1];return{context:a,colours:this.#e.colours,pixel:d,least:e,most:this.camera.pointAt([1,1]),shrink:p}}#s(t){if(!t)return{lines:[]};
let[{lattice:e},{spots:n}]=[this.#e,this.sheet],i=e?.placeAt(t.point),o=i===void 0?void 0:e?.cell(i).join(","),a=i===void 0?[]:e?.describeCost(i)??[],s=this.#t?.
ground.find(this.#t.search,t.point,t.reach,i),l=this.#t?.search.data.isWhole===!1;if(this.#t&&s!==void 0&&!(l&&i!==void 0&&e?.isWall(i))){let{search:c,ground:m}=this.#t,
u=c.visitsAt(s),d=o!==void 0&&o!==m.label(s);return{lines:[d&&l?`${o} was not kept; near it is ${m.label(s)}`:this.#c(u[0]),...u.flatMap(b=>c.describe(b)),...d?
[]:a],visit:u[0]}}if(e&&i!==void 0&&o!==void 0){let c=this.#i>=(this.sheet.replay?.steps??0),m=l?"not in the thinned record":c?"never queued":"not queued so far",
u=e.isWall(i)?["wall"]:[...this.#t?[m]:[],...a];return{lines:[o,...u],centre:e.centre(i)}}let h=w(n.map(([c])=>c),t.point,1.5*t.reach);return h===void 0?{lines:[]}:
{lines:[n[h][1]],centre:n[h][0]}}#c(t){if(!this.#t)return"";let{search:e,ground:n}=this.#t;return(e.isListing?e.trail(t):[e.visits.place[t]]).map(i=>n.label(i)).
join(" \u2192 ")}#h(t){for(let[d,p]of this.#a)p.classList.toggle("later",t<d);for(let d of this.section.querySelectorAll("button.key"))d.classList.toggle("comin\
g",this.section.querySelector(`.later[data-path="${d.dataset.rank}"]`)!==null);let e=this.sheet.log.filter(([d])=>d<=t).slice(this.#n?-1:-ft);if(x(this.section,
".log").replaceChildren(...e.map(([,d])=>f("li",{},d))),this.#n?.show(t),!this.#t)return;let{search:n}=this.#t,{steps:i,isWhole:o,showsQueue:a}=n.data,s=d=>this.#c(
d).replaceAll(`
`," / ")+(n.side(d)&&` (${n.side(d)})`);if(x(this.section,".status").textContent=`${g(Math.min(t,i))} of ${g(i)} ${n.isListing?"candidates taken":"expanded"}`+(o?
`, ${g(n.openCount)} open`:"")+(a&&n.current>=0?`; just now ${s(n.current)}`:""),!a)return;let l=(d,p,b="")=>f("tr",{className:b},...p.map(j=>f(d,{},j))),[h,{g:c,
h:m}]=[n.queue(),n.visits],u=h.slice(0,V).map(d=>l("td",[s(d),...[c[d],m[d],c[d]+m[d]].map(S)],n.isNext(d)?"next":""));h.length>V&&u.push(l("td",[`and ${g(h.length-
V)} more`])),x(this.section,".queue").replaceChildren(f("table",{},l("th",["Queue","g","h","f"]),...u))}};var pt=[12,20],bt=2,gt=1/3,yt={first:"M5 5h2v14H5zM19 5v14L8 12z",back:"M16 5l-8 7 8 7 1.6-1.8L11.6 12l6-5.2z",next:"M8 5l8 7-8 7-1.6-1.8 6-5.2-6-5.2z",last:"M1\
7 5h2v14h-2zM5 5v14l11-7z",play:"M7 4v16l13-8z",pause:"M6 5h4v14H6zM14 5h4v14h-4z",closer:"M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",farther:"M5 11h14v2H5z"};function G(r,t,e){
r.innerHTML=`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${yt[t]}"/></svg>`,r.title=r.ariaLabel=e}function E(r,t,e){let n=f("button",{id:r,type:"button",
onclick:e});return G(n,r,t),n}var $=class{controls;step=0;end=0;searchEnd=0;#e=[1,1];#t;#n;#a=E("play","Play",()=>this.toggle());#i=f("input",{id:"scrub",type:"\
range",min:"0",ariaLabel:"Step"});#r=f("output",{id:"step",ariaLive:"off"});#o=f("select",{id:"speed",title:"Steps a second",ariaLabel:"Steps a second"});constructor(t){
this.#n=t,this.#i.oninput=()=>this.go(this.#m(this.#i.valueAsNumber)),this.#o.onchange=()=>this.#e[this.#s]=Number(this.#o.value),this.controls=f("div",{className:"\
playing"},E("first","To the start",()=>this.go(0)),E("back","One step back",()=>this.go(this.step-1)),this.#a,E("next","One step on",()=>this.go(this.step+1)),E(
"last","To the end",()=>this.go(this.end)),f("div",{className:"track"},this.#i,this.#r),this.#o)}reset(t,e){this.searchEnd=t>0&&e<=t+1?e:t,this.end=e;let n=[];for(let s=1;s<=
Math.max(10,e);s*=10)n.push(s,2*s,5*s);let i=s=>s<1e3?`${s}/s`:`${g(s/1e3)}k/s`;this.#o.replaceChildren(...n.map(s=>new Option(i(s),String(s))));let o=[this.searchEnd,
e-this.searchEnd],a=s=>Math.max(s*bt,o[s]/pt[s]);this.#e=o.map((s,l)=>n.find(h=>h>=a(l))??1),this.#i.max=String(this.#h(e)),this.controls.hidden=e===0,this.go(e)}get#s(){
return(this.step===this.end?0:this.step)<this.searchEnd?0:1}get#c(){return Math.max(1,Math.round(gt*this.searchEnd/Math.max(1,this.end-this.searchEnd)))}#h(t){return t+
Math.max(0,t-this.searchEnd)*(this.#c-1)}#m(t){let e=Math.max(0,t-this.searchEnd);return t-e+Math.round(e/this.#c)}#l(t){this.step=t,this.#i.value=String(this.#h(
t)),this.#i.ariaValueText=this.#r.textContent=`step ${g(t)} of ${g(this.end)}`,this.#o.value=String(this.#e[this.#s]),this.#n()}#d(){this.#t!==void 0&&(cancelAnimationFrame(
this.#t),this.#t=void 0,G(this.#a,"play","Play"))}go(t){this.#d(),this.#l(y(t,0,this.end))}toggle(){if(this.#t!==void 0||this.end===0)return this.#d();this.step===
this.end&&this.#l(0);let[t,e]=[this.step,void 0],n=i=>{let o=this.#s;t+=this.#e[o]*Math.min(i-(e??i),250)/1e3,t=Math.min(t,o===0?this.searchEnd:this.end),e=i,Math.
floor(t)!==this.step&&this.#l(Math.floor(t)),this.step===this.end?this.#d():this.#t=requestAnimationFrame(n)};G(this.#a,"pause","Pause"),this.#t=requestAnimationFrame(
n)}changeSpeed(t){this.#o.selectedIndex=y(this.#o.selectedIndex+t,0,this.#o.length-1),this.#e[this.#s]=Number(this.#o.value)}};var xt={keys:"Space plays \xB7 \u2190 \u2192 step, further with Shift \xB7 + \u2212 speed \xB7 wheel or Z X zoom \xB7 drag pans \xB7 point, or use W A S D, to look at a place",
touch:"Tap a place to look at it. Pinch to zoom."},Pt=24,vt=6,nt=1/40,W=class{player=new $(()=>this.#l());#e;#t;#n=f("div",{id:"tip",role:"status",hidden:!0});#a;#i=[];#r;#o=new Map;#s;#c=0;constructor(t){
this.#e=t,this.#t=x(t,".sheets");let e=[E("farther","Zoom out",()=>this.#u(1/2)),E("closer","Zoom in",()=>this.#u(2))];t.prepend(f("nav",{ariaLabel:"Replay"},this.
player.controls,...e)),t.append(...Object.entries(xt).map(([n,i])=>f("p",{className:`hint ${n}`},i)),this.#n),this.#y(),this.#P(),addEventListener("resize",()=>this.#l()),
addEventListener("scroll",()=>this.#d())}set tool(t){this.#a=t,this.#e.classList.toggle("editing",t!==void 0)}async load(t,e){let[n,i]=[++this.#c,JSON.parse(t)],
o=f("template",{innerHTML:e??""}),a=d=>f("img",{src:d.getAttribute("href")??""}).decode().catch(()=>{}),[s,l]=await Promise.all([i.lattice?T.read(i.lattice):void 0,
Promise.all(i.sheets.map(async({replay:d})=>d?K(d.visits,d.count):void 0)),...Array.from(o.content.querySelectorAll("image"),a)]);if(n!==this.#c)return!1;let h=this.#t.
contains(document.activeElement);e!==void 0&&this.#t.replaceChildren(o.content);let[c,m]=[this.#o,this.#t.querySelectorAll("section")];[this.#r,this.#o]=[s,new Map],
this.#i=i.sheets.map((d,p)=>new H(m[p],d,l[p],this.#h(d,c),{colours:i.colours,lattice:s})),this.#m(),this.#s&&c.size>0&&![...c.keys()].some(d=>this.#o.has(d))&&
(this.#s=void 0),h&&this.#i.at(this.#s?.panel??0)?.stage?.focus({preventScroll:!0});let u=d=>Math.max(0,...i.sheets.map(d));return this.player.reset(u(d=>d.replay?.
steps??0),u(d=>d.length)),this.#e.dataset.scene=String(n),!0}#h({origin:t,size:e},n){let i=[...t,...e].join(),o=this.#r?Math.max(2,this.#r.data.size[0]/vt):Pt,a=this.#o.
get(i)??n.get(i)??new L(t,e,o);return this.#o.set(i,a),a}#m(){let t=this.#i.filter(e=>e.sheet.replay).length;this.#i.forEach(({section:e,sheet:n,stage:i,camera:o},a)=>{
let s=t===1&&!n.replay&&!n.slides&&!this.#r,l=this.#i.length===1||t===1&&!n.slides&&!this.#r;if(e.classList.add(s||n.size[1]>2*n.size[0]?"tall":"wide",l?"alone":
"compared"),!i)return;Object.assign(i,{tabIndex:0,role:"group",ariaLabel:"The drawing. W, A, S and D move a cursor over it."});let h=()=>this.#p(a,1/o.zoom,[0,0],
[0,0]);i.append(f("button",{className:"fit",type:"button",onclick:h},"Show all"))})}#l(){let t=this.#s,e=this.#i.map((i,o)=>i.show(this.player.step,t&&(o===t.panel||
this.#r)?t:void 0)),n=t&&(e[t.panel]??(t.isCursor?"":void 0));this.#n.hidden=n===void 0,this.#n.textContent=n??"",this.#d()}#d(){let[t,e]=[this.#s,this.#n],n=t&&
this.#i.at(t.panel);if(!t||!n?.stage||e.hidden)return;let[i,o]=[n.stage.getBoundingClientRect(),n.camera.sharesOf(t.point)],[a,s]=[i.left+o[0]*i.width,i.top+o[1]*
i.height];e.style.visibility=o.every(c=>c>=0&&c<=1)?"":"hidden";let[l,h]=e.textContent===""?[a,s]:[a+14,s-18-e.offsetHeight];e.style.left=`${y(l,0,document.documentElement.
clientWidth-e.offsetWidth-4)}px`,e.style.top=`${h<0&&s>0?s+24:h}px`}#f(t,e,n){let{camera:i,stage:o}=this.#i[t];return{panel:t,point:i.pointAt(e),reach:n*i.span[0]/
(o?.clientWidth||1)}}#b(t,e){let n=this.#r?.placeAt(e.point);this.#a?.(t,{...e,reachInCells:e.reach/(this.#r?.data.pitch[0]??1),cell:n===void 0?void 0:this.#r?.
cell(n)})}#p(t,e,n,i){this.#i.at(t)?.camera.move(e,n,i),this.#l()}#u(t){let e=this.#s?.panel??0,n=this.#s&&this.#i.at(e)?.camera.sharesOf(this.#s.point);this.#p(
e,t,n??[.5,.5],n??[.5,.5])}#y(){X(this.#t,{hasTool:()=>this.#a!==void 0,isZoomed:t=>(this.#i.at(t)?.camera.zoom??1)>1,aim:(t,e,n)=>{t>=this.#i.length||(this.#s=
this.#f(t,e,n),this.#l())},stopAiming:()=>{this.#s!==void 0&&(this.#s=void 0,this.#l())},move:(t,e,n,i)=>this.#p(t,e,n,i),use:(t,e,n,i)=>e<this.#i.length&&this.#b(
t,this.#f(e,n,i))})}#x(t){let e=this.#s?.panel??Math.max(0,this.#i.findIndex(c=>c.stage===document.activeElement)),[n,i]=[this.#i.at(e),this.#r];if(!n?.stage)return;
let[o,a]=this.#s?n.camera.sharesOf(this.#s.point):[.5,.5],s=this.#s&&!i?nt:0,l=this.#f(e,[y(o+s*t[0],0,1),y(a+s*t[1],0,1)],nt*n.stage.clientWidth),h=i?.placeAt(
l.point);i&&h!==void 0&&([l.point,l.reach]=[i.centre((this.#s&&i.beside(h,t))??h),0]),this.#s={...l,isCursor:!0},n.camera.reveal(l.point),n.stage.focus(),this.#l()}#g(){
let t=this.#s;t&&["press","release"].forEach(e=>this.#b(e,t))}#P(){let{player:t}=this,e=i=>i?Math.max(10,Math.round(t.end/50)):1,n=i=>o=>{this.#x(i),o&&this.#g()};
Q({" ":()=>t.toggle(),arrowleft:i=>t.go(t.step-e(i)),arrowright:i=>t.go(t.step+e(i)),home:()=>t.go(0),end:()=>t.go(t.end),"+":()=>t.changeSpeed(1),"=":()=>t.changeSpeed(
1),"-":()=>t.changeSpeed(-1),z:()=>this.#u(2),x:()=>this.#u(1/2),0:()=>this.#u(0),w:n([0,-1]),a:n([-1,0]),s:n([0,1]),d:n([1,0]),enter:()=>this.#g(),escape:()=>{
this.#s=void 0,this.#l()}})}};new W(x(document,".viewer")).load(x(document,"#data").textContent);})();
