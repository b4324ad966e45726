package loop

import "github.com/evtui/evtui/model"

// Prompt marks the open step as the reason for a task that the runtime may start later.
func (s *Steps) Prompt(kind model.PromptKind) model.Prompt {
	if !s.Recording() {
		return model.Prompt{}
	}
	return model.Prompt{Kind: kind, Step: s.own}
}

// NoteListener remembers the step that adds the listener written at a place.
func (s *Steps) NoteListener(at model.Span) {
	if !s.Recording() || s.now.running == nil {
		return
	}
	if s.listeners == nil {
		s.listeners = map[model.Span]model.Prompt{}
	}
	s.listeners[at] = s.Prompt(model.Listening)
}

// ListenerPrompt gives the reason for a task that calls the listener written at a place.
func (s *Steps) ListenerPrompt(at model.Span) model.Prompt {
	if prompt, known := s.listeners[at]; known {
		return prompt
	}
	return model.Prompt{Kind: model.Unprompted}
}
