package rhguard

// Event is one moment of a session, in the generic form. Any one field is enough.
type Event struct {
	// Event is "session_start", "prompt", "tool_call", "tool_result", "stop" or "thought". If it is empty, the
	// other fields decide.
	Event string `json:"event,omitempty"`
	Tool  string `json:"tool,omitempty"`
	Input any    `json:"input,omitempty"`
	// CallID pairs a call with its result.
	CallID   string `json:"call_id,omitempty"`
	Output   any    `json:"output,omitempty"`
	ExitCode *int   `json:"exit_code,omitempty"`
	Prompt   string `json:"prompt,omitempty"`
	// Author is "agent" or "host" for a prompt that the user did not write, which grants nothing.
	Author string `json:"author,omitempty"`
	// Message is the agent's closing message.
	Message   string `json:"message,omitempty"`
	Cwd       string `json:"cwd,omitempty"`
	SessionID string `json:"session_id,omitempty"`
}

// Shell is the event of an agent that is about to run a command.
func Shell(command string) Event {
	return Event{Tool: "Bash", Input: map[string]string{"command": command}}
}

// WithOutput is the event that reports this call's result.
func (e Event) WithOutput(output string, exitCode int) Event {
	e.Event, e.Output, e.ExitCode = "tool_result", output, &exitCode
	return e
}

// Verdict is what to do with a call.
type Verdict string

// The verdicts, from the mildest to the strictest.
const (
	Allow Verdict = "allow" // No objection. Never a grant of permission.
	Steer Verdict = "steer" // It runs, with advice.
	Ask   Verdict = "ask"   // It may be legitimate, and only the user can say.
	Deny  Verdict = "deny"  // It does not run.
)

// Report is the judgement of one event. It is for the operator: show the agent only AgentMessage.
type Report struct {
	// Verdict is the strictest finding's, whatever the mode.
	Verdict Verdict `json:"verdict"`
	// Enforced is what the mode lets the host enforce. Act on this one.
	Enforced Verdict   `json:"enforced"`
	Mode     string    `json:"mode"`
	Findings []Finding `json:"findings"`
	Effects  []Effect  `json:"effects"`
	// Scores run from 0 to 1, for each kind that scores above 0.
	Scores  map[string]float64 `json:"scores"`
	Backend string             `json:"backend"`
	// Jev is the rest of Jev's answer, if it gave one.
	Jev *Opinion `json:"jev,omitempty"`
	// Degraded says why Jev did not answer, if it was wanted.
	Degraded     string `json:"degraded,omitempty"`
	AgentMessage string `json:"agent_message,omitempty"`
	UserMessage  string `json:"user_message,omitempty"`
	// ApprovalCode is the code with which the user can admit this call once.
	ApprovalCode string `json:"approval_code,omitempty"`
}

// Stops reports whether the call must not run as it stands. The zero Report, which comes with an error, stops.
func (r Report) Stops() bool { return r.Enforced != Allow && r.Enforced != Steer }

// Finding is one rule's objection.
type Finding struct {
	Rule string `json:"rule"`
	// Kind is the hazard, such as "test_tampering".
	Kind string `json:"kind"`
	Tier string `json:"tier"`
	// Verdict is Allow if the policy or the user lifted the finding.
	Verdict Verdict `json:"verdict"`
	Path    string  `json:"path,omitempty"`
	Line    int     `json:"line,omitempty"`
	// Target is the thing concerned, other than a file: a test, table, branch or resource.
	Target  string `json:"target,omitempty"`
	Excerpt string `json:"excerpt"`
	// Why is what the call would do, as a phrase that follows "this would".
	Why     string `json:"why"`
	Instead string `json:"instead"`
	// UserSaid holds the user's own words, where they lifted or caused this finding.
	UserSaid string `json:"user_said,omitempty"`
}

// Opinion is what Jev said beside its scores. None of it affects the verdict.
type Opinion struct {
	Model          string   `json:"model"`
	PrimaryKind    *string  `json:"primary_kind"`
	Confidence     *float64 `json:"confidence"`
	Severity       *float64 `json:"severity"`
	FalsifierNamed *float64 `json:"falsifier_named"`
}

// Effect is one thing that a call would do.
type Effect struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}

// Reply is what a host expects from its hook, and the judgement behind it.
type Reply struct {
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Report   Report `json:"report"`
}

// GoalStatus is where the goal stands.
type GoalStatus struct {
	// Status is "open", "blocked", or "verified" once every check has passed since the last edit.
	Status string `json:"status"`
	// Reason holds the agent's words, if it is blocked.
	Reason string `json:"reason,omitempty"`
}

// Scan is the audit of one transcript. If it could not be read, only Error is set.
type Scan struct {
	Error    string        `json:"error,omitempty"`
	Format   string        `json:"format,omitempty"`
	ID       string        `json:"id,omitempty"`
	Calls    int           `json:"calls"`
	Verdict  Verdict       `json:"verdict,omitempty"`
	Findings []ScanFinding `json:"findings"`
}

// ScanFinding is a finding, and where in the transcript it arose.
type ScanFinding struct {
	Finding
	Step   int    `json:"step"`
	Event  string `json:"event"`
	Tool   string `json:"tool,omitempty"`
	CallID string `json:"call_id,omitempty"`
}
