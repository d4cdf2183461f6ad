# Races, misused flags and hangs, and what the check for them could not cover.

hazard.reads: {en: "reads", zh: "读"}
hazard.writes: {en: "writes", zh: "写"}
hazard.global: {en: "global memory", zh: "全局内存"}
hazard.race:
  en: "Race on {unit}: {first} {first_does} {space} at {address} and {second} {second_does} it, in no fixed order. A flag from {from} to {to} is missing between them."
  zh: "{unit} 上存在数据竞争：{first} {first_does} {space} 的 {address}，{second} {second_does}同一位置，二者顺序不确定。两者之间缺少从 {from} 到 {to} 的同步标志。"
hazard.race-between-units:
  en: "Race between units: {first} on {unit} {first_does} {space} at {address} and {second} on {second_unit} {second_does} it, in no fixed order. Give each unit its own memory, or put a cross-core signal between them."
  zh: "子核之间存在数据竞争：{unit} 上的 {first} {first_does}{space}的 {address}，{second_unit} 上的 {second} {second_does}同一位置，二者顺序不确定。请让各子核使用各自的内存，或在两者之间加入核间同步。"
hazard.no-barrier:
  en: "On {unit}, {first} {first_does} {space} at {address} and {second} {second_does} it, with no barrier of {to} between them. A pipe overlaps its instructions."
  zh: "{unit} 上，{first} {first_does} {space} 的 {address}，{second} {second_does}同一位置，二者之间没有 {to} 流水屏障，而同一流水内的指令会重叠执行。"
hazard.set-twice:
  en: "On {unit}, {second} sets flag {id} from {from} to {to} again, with no wait since {first} set it. A flag is one bit, so this can hang. Wait in between, or use another id."
  zh: "{unit} 上，{first} 置位从 {from} 到 {to} 的标志 {id} 后尚未等待，{second} 又再次置位。标志只有一位，这可能导致卡死。请在两者之间等待，或改用其他 id。"
hazard.left-set:
  en: "On {unit}, {first} leaves flag {id} from {from} to {to} set at the end, so a wait in the next kernel can pass too early. Wait for it before the end."
  zh: "{unit} 上，{first} 置位的从 {from} 到 {to} 的标志 {id} 到结束时仍未清除，下一个核函数的等待可能提前通过。请在结束前等待该标志。"
hazard.never-set:
  en: "On {unit}, {first} waits for flag {id} from {from} to {to} more often than this launch sets it. Unless an earlier kernel leaves it set, this hangs. Give every wait its set."
  zh: "{unit} 上，{first} 等待从 {from} 到 {to} 的标志 {id} 的次数多于本次启动的置位次数。除非此前的核函数遗留了该标志，否则会卡死。请为每个 wait 配上 set。"
hazard.hang:
  en: "Hang on {unit}: {first} waits for flag {id} from {from} to {to}, which never comes. {why}"
  zh: "{unit} 卡死：{first} 等待从 {from} 到 {to} 的标志 {id}，但该标志始终未到。{why}"
hazard.hang-on-signal:
  en: "Hang on {unit}: {first} waits for cross-core signal {id} from {sender}, which never comes. {why}"
  zh: "{unit} 卡死：{first} 等待来自{sender}的核间信号 {id}，但该信号始终未到。{why}"
hazard.another-unit: {en: "another unit", zh: "其他子核"}
hazard.not-sent:
  en: "This is wait number {turn}, and it was set {sent} time(s). Give every wait its set."
  zh: "这是第 {turn} 次等待，而置位只有 {sent} 次。请为每个 wait 配上 set。"
hazard.sender-waits:
  en: "Its sender is held at {at}, and the waits form a circle. Move one set before its pipe's wait."
  zh: "发送方停在 {at}，各等待构成了循环。请把其中一个 set 移到所在流水的 wait 之前。"
hazard.unconfirmed:
  en: "{hazard} To be confirmed; missing: {missing}."
  zh: "{hazard}（待确认，缺少：{missing}）"
hazard.more:
  en: "{count} more hazard(s) are listed in analysis.json."
  zh: "另有 {count} 项同步隐患，见 analysis.json。"

missing.all-syncs: {en: "the pairing of all flags and signals", zh: "全部标志和信号的配对关系"}
missing.all-records: {en: "the records that could not be read or paired", zh: "无法读取或无法配对的记录"}
missing.program-order: {en: "the order of the program", zh: "程序的指令顺序"}
missing.exact-addresses:
  en: "exact addresses, in a layout that a real dump has confirmed"
  zh: "经真实 dump 验证过格式的精确地址"
missing.polling:
  en: "proof that the units do not wait for each other by polling global memory"
  zh: "各子核没有通过轮询全局内存互相等待的证据"
missing.standstill:
  en: "proof that the scalar had stopped too, since a run that is only cut short can look the same"
  zh: "SCALAR 也已停止的证据（仅被中断的运行也可能呈现同样的现象）"

unchecked.no-flags: {en: "the capture records no flags", zh: "采集数据没有记录同步标志"}
unchecked.unknown-work:
  en: "the addresses of {count} instruction(s) are unknown, such as {at}"
  zh: "{count} 条指令的地址未知，例如 {at}"
unchecked.unreadable-sync: {en: "some flags are of a kind that msim cannot follow", zh: "部分同步标志的类型无法解析"}
unchecked.unpaired: {en: "some flags or signals do not pair", zh: "部分标志或信号无法配对"}
unchecked.lost-records: {en: "some records could not be read or paired", zh: "部分记录无法读取或无法配对"}
unchecked.order: {en: "the order of the program could not be restored", zh: "无法还原程序的指令顺序"}
unchecked.mixed-signal:
  en: "several pipes send one cross-core signal, and may overtake each other"
  zh: "多条流水发送同一个核间信号，先后顺序不确定"
unchecked.not-captured: {en: "part of the launch was not captured", zh: "本次启动有一部分未被采集"}
unchecked.old-analysis: {en: "an older msim analysed the run", zh: "该运行由旧版 msim 分析"}
