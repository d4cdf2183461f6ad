# The texts of findings with a gain. A variant's texts replace those of its rule; see wording.yaml.
# The variants `buffer-*` share the texts of `buffer`.

gain.predicted:
  en: "Predicted gain: {cycles} cycles ({share:%} of the span){range}{next}"
  zh: "预测收益：{cycles} 周期（占总跨度的 {share:%}）{range}{next}"
gain.range: {en: ", and at best {high_cycles}", zh: "，最多可达 {high_cycles}"}
gain.next: {en: "; then {pipe} is the limit", zh: "；之后瓶颈在 {pipe}"}
gain.in-plan:
  en: "It gains little or nothing alone. With step {number:#} of the plan, the predicted gain is {cycles} cycles"
  zh: "单独实施几乎没有收益；作为方案的第 {number:#} 步，预测收益为 {cycles} 周期"
gain.bound:
  en: "At most {cycles} cycles are left to win here{next}"
  zh: "此处最多还能节省 {cycles} 周期{next}"
gain.with-effect: {en: "{gain}. {effect}", zh: "{gain}。{effect}"}

buffer.waited:
  en: "{pipe} waits for a free buffer {count} time(s), for {waited} cycles in all"
  zh: "{pipe} 等待空闲缓冲区 {count} 次，共 {waited} 周期"
buffer.never-waited:
  en: "{pipe} does not wait for a buffer yet, but would after other steps of the plan"
  zh: "{pipe} 目前不等待缓冲区，但实施方案的其他步骤后会等待"
buffer.needs-room: {en: "{fix}, which fits only with smaller tiles", zh: "{fix}（需减小分块才能放下）"}
buffer.needs-room-together:
  en: "{fix}, which fits beside the plan's other buffers only with smaller tiles"
  zh: "{fix}（与方案中的其他缓冲区同时使用时，需减小分块才能放下）"
buffer.shared:
  en: "The flag that the loads wait for protects these buffers too"
  zh: "搬入所等待的 flag 同时保护着这些缓冲区"

buffer-ub-in.fix: {en: "add an input buffer in UB", zh: "在 UB 中增加一份输入缓冲区"}
buffer.evidence:
  en: "{pipe} has {buffers} buffer(s) in {memory}, which {releaser} frees. {waits}: {at} follows {blocker}"
  zh: "{pipe} 在 {memory} 中有 {buffers} 份缓冲区，由 {releaser} 释放。{waits}：{at} 紧随 {blocker}"
buffer-ub-in.change:
  en: "Give the input queue {wanted} buffers, so that the next tile loads while this one is computed"
  zh: "把输入队列的缓冲区增至 {wanted} 份，使下一块的搬入与当前块的计算并行"
buffer.expect: {en: "{pipe}'s gaps shrink", zh: "{pipe} 的空泡减少"}
buffer.cost:
  en: "{memory} must hold {wanted} sets of these buffers, and tiles must not depend on each other"
  zh: "{memory} 需能容纳 {wanted} 份这样的缓冲区，且各块之间没有依赖"

buffer-l1.brief: {en: "loads that wait for an L1 panel", zh: "搬入等待 L1 面板"}
buffer-l1.fix: {en: "add an L1 panel", zh: "增加一份 L1 面板"}
buffer-l1.conclusion: {en: "The next panel cannot load into L1 until this one is used up", zh: "当前面板用完之前，下一面板无法搬入 L1"}
buffer-l1.change:
  en: "Keep {wanted} panels in L1, so that the next one loads while the cube works on this one"
  zh: "在 L1 中保留 {wanted} 份面板，使下一面板的搬入与当前面板的计算并行"

buffer-l0.brief: {en: "moves that wait for the L0 buffers", zh: "搬运等待 L0 缓冲区"}
buffer-l0.fix: {en: "add L0A and L0B buffers", zh: "增加一份 L0A 和 L0B 缓冲区"}
buffer-l0.conclusion: {en: "Moves into L0 and multiplications take turns", zh: "搬入 L0 与矩阵乘串行执行"}
buffer-l0.change:
  en: "Use {wanted} buffers each in L0A and L0B, so that the next operands move in during a multiplication"
  zh: "在 L0A 和 L0B 中各使用 {wanted} 份缓冲区，使下一组操作数在矩阵乘期间搬入"

buffer-l0c.brief: {en: "an accumulator that FIXP holds", zh: "被 FIXP 占用的累加器"}
buffer-l0c.fix: {en: "add an accumulator in L0C", zh: "在 L0C 中增加一份累加器"}
buffer-l0c.conclusion: {en: "The cube waits until FIXP has stored its accumulator", zh: "Cube 要等 FIXP 搬出累加器后才能继续"}
buffer-l0c.change:
  en: "Use {wanted} accumulators in L0C, so that the next block begins while FIXP stores this one"
  zh: "在 L0C 中使用 {wanted} 份累加器，使下一块的计算与当前块的搬出并行"

buffer-ub-out.fix: {en: "add an output buffer in UB", zh: "在 UB 中增加一份输出缓冲区"}
buffer-ub-out.conclusion: {en: "Compute waits until the store has freed its output buffer", zh: "计算要等搬出释放输出缓冲区后才能继续"}
buffer-ub-out.change:
  en: "Give the output queue {wanted} buffers, so that the next tile is computed while this one is stored"
  zh: "把输出队列的缓冲区增至 {wanted} 份，使下一块的计算与当前块的搬出并行"

store-wait.brief: {en: "loads that wait for the previous store", zh: "搬入等待上一次搬出"}
store-wait.fix: {en: "stop the loads from waiting for the store", zh: "让搬入不再等待搬出"}
store-wait.conclusion: {en: "Each load waits until the previous tile is stored", zh: "每次搬入都要等上一块搬出完成"}
store-wait.evidence:
  en: "{pipe} waits for {blocker_pipe} {count} time(s), for {waited} cycles in all: {at} follows {blocker}"
  zh: "{pipe} 等待 {blocker_pipe} {count} 次，共 {waited} 周期：{at} 紧随 {blocker}"
store-wait.change:
  en: "Free the input as soon as it is read, and let only the work that writes the output wait for the store"
  zh: "输入读完后立即释放，只让写输出的计算等待搬出"
store-wait.expect: {en: "{pipe}'s gaps shrink", zh: "{pipe} 的空泡减少"}
store-wait.cost:
  en: "The output needs a buffer of its own, and the loads must not read what is being stored"
  zh: "输出需要独立的缓冲区，且搬入不能读取正在搬出的数据"

input-freed-late.brief: {en: "an input that is freed late", zh: "输入缓冲区释放过晚"}
input-freed-late.fix: {en: "free the input after its last reader", zh: "在最后一次读取后立即释放输入"}
input-freed-late.conclusion: {en: "An input buffer stays held after its last reader", zh: "输入缓冲区在最后一次读取之后仍被占用"}
input-freed-late.evidence:
  en: "{pipe} waits for {blocker_pipe} {count} time(s), for {waited} cycles in all: {at} follows {blocker}"
  zh: "{pipe} 等待 {blocker_pipe} {count} 次，共 {waited} 周期：{at} 紧随 {blocker}"
input-freed-late.change:
  en: "Free the input (FreeTensor, or its flag) straight after the last instruction that reads it"
  zh: "在最后一条读取输入的指令之后立即释放它（FreeTensor 或对应的 flag）"
input-freed-late.expect: {en: "{pipe}'s gaps shrink", zh: "{pipe} 的空泡减少"}
input-freed-late.cost:
  en: "No later instruction may use that buffer, not even as scratch space"
  zh: "之后的指令不能再使用该缓冲区，包括用作临时空间"
